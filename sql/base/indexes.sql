-- Indexes for the id lookups of a single query. The large tables are stored sorted instead.
create index users_id on _fit.users (user_id);
create index poi_keys_key on _fit.poi_keys (poi_key);
