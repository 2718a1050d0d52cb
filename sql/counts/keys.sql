-- Integer keys for ids. A fit numbers them in id order, so a tie broken on a key is broken on the id.
create table _fit.user_keys (user_key integer, user_id varchar, lot ubigint);
create table _fit.poi_keys (
    poi_key integer, poi_id varchar, latitude double, longitude double, position struct(x double, y double, z double)
);
