-- One row per user and peer, as the batches found them with find_peers.
-- Inputs: $peers_files, scored_users
create table if not exists _fit.peers as select * from _fit.read_batches($peers_files) limit 0;

delete from _fit.peers where user_key in (select scored_users.user_key from scored_users);

insert into _fit.peers select * from _fit.read_batches($peers_files);
