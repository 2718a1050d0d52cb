select current_database() as catalog_name;
