-- The per-user stages, for the users in `batch`. They leave temporary tables, private to the connection.
create or replace temp table batch_peers as from _fit.find_peers('batch');
create or replace temp table batch_evidence as from _fit.evidence('batch', 'batch_peers');
create or replace temp table batch_candidates as from _fit.candidates('batch_evidence');
create or replace temp table batch_signals as from _fit.signals('batch', 'batch_candidates');
