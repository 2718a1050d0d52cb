-- Reads: _fit.shapes, _fit.visit_signal_list
create or replace view visit_weights as
select shaped.*, listed.meaning::varchar as meaning
from (
    select
        asker, is_timed, is_located, unnest(signals) as signal, unnest(weights) as weight, unnest(typicals) as typical
    from _fit.shapes
) as shaped
inner join _fit.visit_signal_list as listed on shaped.signal = listed.signal;

comment on view visit_weights is
'One row per shape of request and signal of a visit: its weight in mati_plus, and its value for a typical place.';
