-- One row per input row of this load, converted. reason is null unless the row is rejected.
-- moment is the UTC clock, or the clock at the place where is_wall_clock.
create or replace temp table load_staged (
    reading integer,
    line bigint,
    user_id varchar,
    poi_id varchar,
    friend_id varchar,
    moment timestamp,
    is_wall_clock boolean,
    is_zoneless boolean,
    utc_offset_minutes smallint,
    name varchar,
    category varchar,
    latitude double,
    longitude double,
    timezone varchar,
    is_active boolean,
    is_public boolean,
    opening_hours varchar,
    other_categories varchar,
    score double,
    reason varchar
);

-- One row per rejected row of this load, with its text.
create or replace temp table load_rejects (reading integer, file varchar, line bigint, reason varchar, content varchar);
