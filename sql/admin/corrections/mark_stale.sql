-- Adds one row for a kind of correction that the model has not seen.
insert into _data.stale select $cause
except
select cause from _data.stale;
