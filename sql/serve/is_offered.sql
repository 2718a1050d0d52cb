-- Whether a place may be offered to other people. `spelled` is its category_text.
create macro _fit.is_offered(is_public, is_frequented, spelled, min_visitors, private_patterns) as coalesce(
    is_public, coalesce(is_frequented, min_visitors = 0) and not _fit.has_category(spelled, private_patterns)
);
