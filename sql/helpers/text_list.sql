-- A list of ids or categories as text. A single value is a list of one.
-- Reads: _fit.id_text
create macro _fit.text_list(items) as case
    when items is null then null
    when typeof(items) similar to '(DOUBLE|FLOAT|DECIMAL.*)\[\d*\]'
        then list_transform(try_cast(items as varchar[]), lambda item: regexp_replace(item, '\.0+$', ''))
    when typeof(items) like '%]' then try_cast(items as varchar[])
    else [_fit.id_text(items)]
end;
