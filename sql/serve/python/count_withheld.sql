-- One row: how many private places would have passed the filters of some query in $queries.
-- Reads: _fit.catalogue, _fit.checked, _fit.parsed, _fit.qualifying
-- Inputs: $queries
with asked as (
    select * from _fit.parsed($queries) where only_pois is null
),

requests as (
    select * from _fit.checked('asked')
),

pairs as (
    select requests.*, catalogue.* replace (true as is_offered)
    from _fit.catalogue
    cross join requests
    where not catalogue.is_offered and catalogue.is_public is null
)

select count(distinct poi_id) as places from _fit.qualifying('pairs', 'requests');
