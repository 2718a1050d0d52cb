-- Removes one row per place of load_changes that nothing states, visits or scores any more.
delete from pois
where poi_id in (
        select poi_id
        from load_changes
        anti join checkins using (poi_id)
        anti join base_scores using (poi_id)
        where not is_stated
    );
