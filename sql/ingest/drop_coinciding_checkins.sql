-- Removes one row per check-in whose wall clock has turned out to be the instant of an earlier row.
delete from checkins
where
    rowid in (
        select stored.rowid
        from checkins as stored
        where stored.poi_id in (select named.poi_id from load_named as named)
        qualify row_number() over (
                partition by stored.user_id, stored.poi_id, stored.checked_in_at
                order by stored.run_id, stored.is_wall_clock, stored.local_time desc
            ) > 1
    )
returning run_id;
