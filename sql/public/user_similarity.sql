-- Reads: _fit.neighbours, _fit.user_keys, _fit.users
create or replace view user_similarity as
select
    users.user_id,
    others.user_id as neighbour_id,
    _fit.cosine(peers.shared, users.places, peers.peer_places)::double as similarity
from _fit.neighbours as peers
inner join _fit.users on peers.user_key = users.user_key
inner join _fit.user_keys as others on peers.peer_key = others.user_key;

comment on view user_similarity is 'One row per user and nearest neighbour: the cosine of their sets of places.';
