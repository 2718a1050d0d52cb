-- A place's categories as ',bars,nightlife,', from a list in text such as 'Bars, Nightlife' or 'Nightlife > Bars'.
create macro _fit.category_text(category) as ','
|| regexp_replace(lower(trim(category)), '\s*[,>;|]\s*', ',', 'g')
|| ',';

-- Wanted categories, spelled so that each is a part of the category_text of the places that have it.
create macro _fit.category_patterns(wanted) as list_transform(wanted, lambda one: _fit.category_text(one));

-- Whether a place's categories hold any of the patterns.
create macro _fit.is_of_category(category, other_categories, patterns) as len(
    list_filter(patterns, lambda one: contains(_fit.category_text(concat(category, ',', other_categories)), one))
) > 0;

-- The one category that a place counts under: the first of a list, and the last of a path.
create macro _fit.main_category(category) as nullif(
    lower(trim(regexp_extract(category, '^(?:[^,;|]*>)?([^,;|]*)', 1))), ''
);
