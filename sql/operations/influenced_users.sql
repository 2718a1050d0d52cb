-- One row per user whose scores draw on the one in `gone`.
select user_keys.user_key, user_keys.user_id
from _fit.user_keys
semi join _fit.peers on user_keys.user_key = peers.user_key and peers.peer_key in (select gone.user_key from gone);
