-- One row per fact that, in the first rows of a source, follows the user and not the place: a reviewer's name, or
-- a member's home position. Names need less proof, since two people at one place never call it by two names each time.
with sampled as (
    select
        user_id,
        poi_id,
        name,
        category,
        latitude,
        longitude,
        timezone,
        is_active,
        is_public,
        opening_hours,
        other_categories
    from load_staged
    where reading = $reading and reason is null and line <= 20000
),

stated as (
    select * from load_facts('sampled') where value is not null and fact in ('name', 'category', 'position')
),

-- Of the further places of a user, and the further users of a place, how many bring another value.
changes as (
    select fact, true as is_by_user, count(distinct poi_id) - 1 as chances, count(distinct value) - 1 as changed
    from stated
    group by fact, user_id
    union all
    select fact, false, count(distinct user_id) - 1, count(distinct value) - 1
    from stated
    group by fact, poi_id
),

rates as (
    select
        fact,
        sum(chances) filter (is_by_user) as user_chances,
        sum(least(changed, chances)) filter (is_by_user) as user_changes,
        sum(chances) filter (not is_by_user) as place_chances,
        sum(least(changed, chances)) filter (not is_by_user) as place_changes
    from changes
    group by fact
)

select fact
from rates
where
    user_changes <= 0.1 * user_chances and place_changes >= if(fact = 'name', 0.5, 0.2) * place_chances
    and if(fact = 'name', user_chances + place_chances, least(user_chances, place_chances)) >= 5
order by fact;
