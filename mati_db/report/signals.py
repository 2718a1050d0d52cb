"""The ranker's signals in plain words. Each names a quantity, since either more or less of it may lift a place."""

_MEANINGS = {
    "neighbours": "visits by similar users",
    "friends": "visits by friends",
    "kin": "visitors shared with their places",
    "fresh_kin": "visitors shared with their recent places",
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
    "same_season": "overlap of active fortnights",
    "psi": "overlap of slabs",
    "rhythm_fit": "fit of its rhythm to their times",
}


def meaning(signal: str) -> str:
    """A signal that is not listed goes by its own name."""
    return _MEANINGS.get(signal, signal.replace("_", " "))
