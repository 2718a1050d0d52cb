-- One row: the report of the fit that made the model.
select report from _fit.fit_record;
