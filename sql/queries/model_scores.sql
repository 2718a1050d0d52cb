-- One row per request and place that its model scores.
create macro _fit.model_scores(requests) as table
select * from _fit.stored_scores(requests)
union all
select request.query_id, layered.poi_id, layered.score
from (
    select * from _fit.layered_scores(requests, 'mati')
    union all
    select * from _fit.layered_scores(requests, 'mati_custom')
) as layered
inner join query_table(requests) as request on layered.user_id = request.user_id and layered.model = request.model
where layered.score > 0;
