"""Slot similarity and its clustering into slabs."""

import math
from collections import defaultdict
from itertools import combinations

from reference.log import cosine, mean

SLOT_OF = {
    "month": lambda time: time.month - 1,
    "week_of_month": lambda time: (time.day - 1) // 7,
    "weekday": lambda time: time.weekday(),
    "hour": lambda time: time.hour,
    "quarter_hour": lambda time: time.minute // 15,
}


def pearson(a, b, universe):
    """The correlation of two binary vectors over `universe`, or None where one is constant."""
    x, y = ([float(place in chosen) for place in universe] for chosen in (a, b))
    mid_x, mid_y = mean(x), mean(y)
    spread = math.sqrt(sum((v - mid_x) ** 2 for v in x) * sum((v - mid_y) ** 2 for v in y))
    return sum((v - mid_x) * (w - mid_y) for v, w in zip(x, y, strict=True)) / spread if spread else None


def slot_similarity(log, aspect, measure="cosine"):
    """(mean similarity, users) for each pair of slots, over the users active in both."""
    samples = defaultdict(list)
    for user in log.users:
        visited = defaultdict(set)
        for place in log.places[user]:
            for time in log.times[user, place]:
                visited[SLOT_OF[aspect](time)].add(place)
        for one, other in combinations(sorted(visited), 2):
            a, b = visited[one], visited[other]
            value = cosine(a, b) if measure == "cosine" else pearson(a, b, log.pois)
            if value is not None:
                samples[one, other].append(value)
    return {pair: (mean(values), len(values)) for pair, values in samples.items()}


def complete_linkage(slots, similarity, count=1, threshold=-math.inf, on_a_ring=False):
    """Merge the two groups whose least similar slots are most similar, down to a count or a threshold."""

    def link(pair):
        return min(similarity[min(a, b), max(a, b)] for a in pair[0] for b in pair[1])

    def may_merge(pair):
        return not on_a_ring or any((a - b) % len(slots) in (1, len(slots) - 1) for a in pair[0] for b in pair[1])

    groups = {frozenset([slot]) for slot in slots}
    while len(groups) > count:
        best = max(filter(may_merge, combinations(groups, 2)), key=link)
        if link(best) < threshold:
            break
        groups = groups - set(best) | {best[0] | best[1]}
    return groups
