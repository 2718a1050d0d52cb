-- Blanks these $facts in the staged rows of one source.
update load_staged set
    name = if(list_contains($facts, 'name'), null, name),
    category = if(list_contains($facts, 'category'), null, category),
    latitude = if(list_contains($facts, 'position'), null, latitude),
    longitude = if(list_contains($facts, 'position'), null, longitude)
where reading = $reading;
