-- The rows of `lists`, cut to each request's n. Under usgt and ubcft, places take their kind's seats in base order,
-- and empty seats go to the next best.
create macro _fit.seated(requests, lists) as table
    with placed as (
        select
            listed.*,
            listed.source <> 'popular'
            and row_number() over (partition by listed.query_id, sign(coalesce(listed.act, 0)) order by listed.rank)
            <= coalesce(seats.seats, 0) as has_seat
        from query_table(lists) as listed
        left join
            _fit.seats(requests) as seats
            on listed.query_id = seats.query_id and sign(coalesce(listed.act, 0)) = seats.kind
    ),

    chosen as (
        select *
        from placed
        qualify row_number() over (partition by query_id order by has_seat desc, rank) <= placed.n
    )

    select * exclude (has_seat) replace (row_number() over (partition by query_id order by rank) as rank)
    from chosen;
