"""The ranker's signals in plain words. Each names a quantity, since either more or less of it may lift a place."""

_MEANINGS = {
    "neighbours": "visits by similar users",
    "friends": "visits by friends",
    "kin": "visitors shared with their places",
    "company": "visits by people they crossed paths with",
    "outings": "outings shared with their places",
    "nearest_distance": "distance to their nearest place",
    "mean_distance": "mean distance to their places",
    "popularity": "number of visitors",
    "trend": "number of recent visitors",
    "repeat_rate": "share of visitors who return",
    "visitor_activity": "how active its visitors are",
    "reach": "how far its visitors travel",
    "bustle": "how busy its district is",
    "block_bustle": "how busy its block is",
    "newcomer_share": "how many of its visitors are newcomers",
    "neighbour_count": "how many similar users visit",
    "popular_with_neighbours": "popularity together with similar users",
    "popular_with_kin": "popularity together with shared visitors",
    "popular_and_far": "popularity together with distance",
    "popular_in_rhythm": "popularity together with rhythm",
    "typical_place": "a typical place in their pool",
    "depth": "the base score in their own slabs",
    "psi": "overlap of slabs",
    "rhythm_fit": "fit of its rhythm to their times",
}


def meaning(signal: str) -> str:
    """A signal that is not listed goes by its own name."""
    return _MEANINGS.get(signal, signal.replace("_", " "))
