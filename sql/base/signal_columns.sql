-- No row: the columns of `signals`, in the order that the ranker's weights follow.
with found_peers as (select * from _fit.find_peers('_fit.users'))

select * from _fit.signals('_fit.users', 'found_peers')
where false;
