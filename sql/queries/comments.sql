-- Describes the public macros. sqlfluff cannot parse this statement.
-- noqa: disable=PRS
comment on macro table recommend is
'The best n unvisited, open places for a user, or for a stranger if the user is null or unknown.';
comment on macro table explain_score is
'One row per signal: its contribution to a place''s score for a user. Or why the place is absent.';
comment on macro table audience is
'The n users, of those who have not been there, for whom a place scores highest.';
