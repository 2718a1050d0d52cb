-- An id as text. A whole number is the same id whether it comes as 42 or as 42.0.
create macro _fit.id_text(id) as if(
    typeof(id) similar to 'DOUBLE|FLOAT|DECIMAL.*', regexp_replace(id::varchar, '\.0+$', ''), id::varchar
);
