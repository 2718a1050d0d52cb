-- A macro reads the tables of the catalogue in USE, whichever file it came from. This refuses another file's.
create macro _fit.is_in_use(model_id) as if(
    model_id = (select fit_record.model_id from _fit.fit_record),
    true,
    error('That macro belongs to another database than the one in use. Run: use NAME_OF_ITS_DATABASE')
);
