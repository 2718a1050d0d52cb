-- Whether a place is open at a local time in days, given the minutes of the week at which it opens and shuts in turn.
create macro _fit.is_open(
    changes, local_day) as case when changes is not null and local_day is not null
        then len(list_filter(changes, lambda change: change <= (local_day + 3e0) % 7e0 * 1440e0 + 1e-4)) % 2 = 1
end;
