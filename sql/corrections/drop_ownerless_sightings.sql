-- Removes one row per place whose facts came from check-ins that were gone before facts had owners.
delete from _data.sightings where user_id is null;
