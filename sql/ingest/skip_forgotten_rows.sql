-- Removes one staged row per check-in from before its user was forgotten, or that was erased then,
-- and per friendship or score of a forgotten user who has not checked in since.
delete from load_staged
where
    rowid in (
        with mentions as (
            select rowid as staged_row, moment, is_wall_clock, unnest([user_id, friend_id]) as user_id
            from load_staged
            where reason is null
        ),

        gone as (
            select ids.user_id, load_utc_clock(forgotten.forgotten_at) as moment
            from (select distinct user_id from mentions) as ids
            inner join _data.forgotten on load_digest(ids.user_id) = forgotten.digest
        )

        select mentions.staged_row
        from mentions
        inner join gone on mentions.user_id = gone.user_id
        where
            -- A wall clock runs up to 14 hours ahead of UTC.
            mentions.moment <= gone.moment + to_hours(if(mentions.is_wall_clock, 14, 0))
            or load_digest(mentions.user_id || ' at ' || mentions.moment) in (select digest from _data.forgotten)
            or (mentions.moment is null and gone.user_id not in (select checkins.user_id from checkins))
    );
