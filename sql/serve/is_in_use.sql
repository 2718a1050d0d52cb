-- A macro reads the tables of the catalogue in USE, whichever file it came from. This refuses another file's.
-- Reads: _fit.params
create macro _fit.is_in_use(its_model_id) as if(
    its_model_id = (select params.model_id from _fit.params),
    true,
    error('That macro belongs to another database than the one in use. Run: use NAME_OF_ITS_DATABASE')
);
