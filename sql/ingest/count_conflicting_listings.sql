-- One row: how many places have rows that disagree.
select count(*) as places from load_listings where is_conflicting;
