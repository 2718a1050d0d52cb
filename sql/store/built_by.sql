-- One row: the digest of the code that built the file's macros and model.
select max(built_by) as built_by from _data.stamp;
