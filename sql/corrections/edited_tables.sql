-- One row per table that SQL has changed since mati_db last wrote.
select table_name from _data.edited order by table_name;
