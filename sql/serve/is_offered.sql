-- Whether a place may be offered to other people. Most places are settled before their categories are read.
create macro _fit.is_offered(
    is_public, is_frequented, category, other_categories, min_visitors, private_patterns
) as case
    when is_public is not null then is_public
    when not coalesce(is_frequented, min_visitors = 0) then false
    when category is null and other_categories is null then true
    else not _fit.is_of_category(category, other_categories, private_patterns)
end;
