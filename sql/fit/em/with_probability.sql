-- The rows of `pairs` (see slab_sources), each with Pr(z|u,l): the mixture of the four sources. Null without a slab.
-- Reads: _fit.slab_sources, em_source_weights
create macro _fit.with_probability(pairs) as table
    select
        sources.*,
        weights.user_weight * sources.user_share
        + weights.place_weight * sources.place_share
        + weights.rhythm_weight * sources.rhythm_share
        + weights.crowd_weight * sources.crowd_share as probability
    from _fit.slab_sources(pairs) as sources
    inner join em_source_weights as weights
        on sources.user_bucket = weights.user_bucket and sources.place_bucket = weights.place_bucket;
