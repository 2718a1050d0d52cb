-- One row: the catalogue that this connection is using.
select current_database() as catalog_name;
