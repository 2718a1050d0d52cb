-- One row per doubling of the number of places visited: the users who have that many.
with by_user as (
    select user_id, least(1 << floor(log2(count(distinct poi_id)))::integer, 128) as fewest
    from checkins
    group by user_id
)

select
    case fewest when 1 then '1' when 128 then '128+' else fewest || '–' || (2 * fewest - 1) end as places,
    count(*) as users
from by_user
group by fewest
order by fewest;
