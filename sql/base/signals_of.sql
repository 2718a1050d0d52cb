-- The signals of the users in `people`, from their stored peers: the per-user stages as one query.
create macro _fit.signals_of(people) as table
with their_peers as (
    select peers.*
    from _fit.peers
    semi join query_table(people) as chosen on peers.user_key = chosen.user_key
),

their_evidence as materialized (
    select * from _fit.evidence(people, 'their_peers')
),

their_candidates as (
    select * from _fit.candidates('their_evidence')
)

select * from _fit.signals(people, 'their_candidates');
