-- One row per incoming row, with the clock that its numeric time shows and that clock's offset, if it has one.
create or replace temp macro load_clocks(date_order) as table
    select
        *,
        coalesce(load_epoch(checked_in_at::double), load_numeric_clock(checked_in_at::double)) as clock,
        if(load_epoch(checked_in_at::double) is not null, 0, null) as clock_offset
    from load_incoming;
