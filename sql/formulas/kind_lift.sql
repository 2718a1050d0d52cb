-- The log of how much likelier than the crowd someone is to visit a kind of place, with eight of the crowd's added.
create macro _fit.kind_lift(of_kind, places, crowd_share) as ln((of_kind / crowd_share + 8e0) / (places + 8e0));
