-- No row: the columns of `signals`, in the order that the ranker's weights follow.
with no_peers as (select * from _fit.find_peers('_fit.users')),

no_evidence as (select * from _fit.evidence('_fit.users', 'no_peers'))

select * from _fit.signals('_fit.users', 'no_evidence') limit 0;
