-- Removes one row per rejected row of this load that has a forgotten id as a field.
delete from load_rejects
where
    rowid in (
        select fields.reject
        from (select rowid as reject, unnest(load_fields(content)) as field from load_rejects) as fields
        inner join _data.forgotten on load_digest(fields.field) = forgotten.digest
    );
