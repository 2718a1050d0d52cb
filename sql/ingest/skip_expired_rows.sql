-- Removes one staged row per check-in from before the horizon that keep_days set.
delete from load_staged
where reason is null and moment < (select load_utc_clock(kept_from) from _data.horizon);
