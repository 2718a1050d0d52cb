-- One row per user of the batch and other user whose places count for them. A peer is a neighbour (among the most
-- similar by cosine), a friend, or kin: one of the 50 who share the rarest places. `company` is the part of kinship
-- that comes from first visits on the same day.
-- Reads: _fit.friends, _fit.own_visits, _fit.params, _fit.places, _fit.visitors
create macro _fit.find_peers(batch) as table
    with mine as (
        select
            own.user_key,
            own.poi_key,
            own.first_date,
            _fit.summable(1 / sqrt(places.visitors)) as rarity
        from _fit.places
        inner join _fit.own_visits(batch) as own on places.poi_key = own.poi_key
    ),

    in_common as (
        select
            mine.user_key,
            visitors.user_key as peer_key,
            visitors.places as peer_places,
            count(*)::integer as shared,
            sum(mine.rarity) / sqrt(visitors.places) as kinship,
            sum(mine.rarity * (mine.first_date = visitors.first_date)::integer) / sqrt(visitors.places) as company
        from _fit.visitors
        inner join mine on visitors.poi_key = mine.poi_key
        where mine.user_key <> visitors.user_key
        group by mine.user_key, visitors.user_key, visitors.places
    ),

    ordered as (
        select
            *,
            -- The user's own size is the same for all their peers, so it cannot change the order.
            _fit.sort_key(_fit.cosine(shared, 1, peer_places), peer_key) as by_cosine,
            _fit.sort_key(kinship + company, peer_key) as by_kinship
        from in_common
    ),

    cutoffs as (
        select
            ordered.user_key,
            max(ordered.by_cosine, coalesce(params.neighbours, 1))[-1] as least_cosine,
            max(ordered.by_kinship, 50)[-1] as least_kinship,
            any_value(params.neighbours is null) as keeps_all
        from ordered
        cross join _fit.params
        group by ordered.user_key
    ),

    my_friends as (
        select friends.*
        from _fit.friends
        semi join query_table(batch) as chosen on friends.user_key = chosen.user_key
    ),

    circles as (
        select
            my_friends.user_key,
            my_friends.friend_key as peer_key,
            _fit.jaccard(count(mutual.user_key), any_value(my_friends.circle), any_value(theirs.circle))
                as friend_jaccard
        from _fit.friends as theirs
        inner join my_friends on theirs.user_key = my_friends.friend_key
        left join
            my_friends as mutual
            on my_friends.user_key = mutual.user_key and theirs.friend_key = mutual.friend_key
        group by my_friends.user_key, my_friends.friend_key
    ),

    judged as (
        select
            ordered.*,
            cutoffs.keeps_all or ordered.by_cosine >= cutoffs.least_cosine as is_neighbour,
            ordered.by_kinship >= cutoffs.least_kinship as is_kin
        from ordered
        inner join cutoffs on ordered.user_key = cutoffs.user_key
    )

    select
        coalesce(judged.user_key, circles.user_key) as user_key,
        coalesce(judged.peer_key, circles.peer_key) as peer_key,
        coalesce(judged.peer_places, 0) as peer_places,
        coalesce(judged.shared, 0) as shared,
        coalesce(judged.is_neighbour, false) as is_neighbour,
        circles.friend_jaccard::float as friend_jaccard,
        if(judged.is_kin, judged.kinship, 0)::float as kinship,
        if(judged.is_kin, judged.company, 0)::float as company
    from judged
    full join circles on judged.user_key = circles.user_key and judged.peer_key = circles.peer_key
    where judged.is_neighbour or judged.is_kin or circles.user_key is not null;
