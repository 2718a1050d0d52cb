-- One row: whether anyone has been forgotten.
select count(*) > 0 as has_any from _data.forgotten;
