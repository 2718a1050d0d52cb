-- One row per user whose scores draw on the one in `gone`.
select distinct user_key
from _fit.peers
where peer_key in (select gone.user_key from gone);
