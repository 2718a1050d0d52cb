-- One row: a query from the arguments of `recommend`, which mati_db/request.py declares.
create macro _fit.one_query(who, $parameters) as table
    select
        0 as query_id, _fit.id_text(who) as user_id, null::integer as slab_id, false as is_likeness, $typed_arguments;
