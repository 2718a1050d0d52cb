-- Reads: _fit.peers, _fit.user_keys, _fit.users
create or replace view user_similarity as
select
    users.user_id,
    neighbours.user_id as neighbour_id,
    _fit.cosine(peers.shared, users.places, peers.peer_places)::double as similarity
from _fit.peers
inner join _fit.users on peers.user_key = users.user_key
inner join _fit.user_keys as neighbours on peers.peer_key = neighbours.user_key
where peers.is_neighbour;

comment on view user_similarity is 'One row per user and nearest neighbour: the cosine of their sets of places.';
