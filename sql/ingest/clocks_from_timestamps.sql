-- One row per incoming row, with the clock that its typed time shows and that clock's offset, if it has one.
create or replace temp macro load_clocks(date_order) as table
    select
        *,
        if(isfinite(checked_in_at), load_utc_clock(checked_in_at), null) as clock,
        if(typeof(checked_in_at) = 'TIMESTAMP WITH TIME ZONE', 0, null) as clock_offset
    from load_incoming;
