"""Pr(z | u, l) as a mixture of four sources, and one step of each EM run."""

import math
from bisect import bisect_right
from collections import Counter, defaultdict

PSEUDO_VISITS = 5


def shares(weights):
    total = sum(weights.values())
    return Counter({key: weight / total for key, weight in weights.items()})


def bucket(evidence):
    return bisect_right([1, 3, 15, 63], evidence)


class Profiles:
    """Visits by slab. Each (user, place) pair weighs 1, spread over its check-ins."""

    def __init__(self, log, slab_of):
        self.user, self.place, self.crowd = defaultdict(Counter), defaultdict(Counter), Counter()
        for (user, place), times in log.times.items():
            for time in times:
                for weights in (self.user[user], self.place[place], self.crowd):
                    weights[slab_of(time)] += 1 / len(times)


def slab_probability(weights, sources, slabs):
    return {slab: sum(weight * sources[name][slab] for name, weight in weights.items()) for slab in slabs}


def rhythm_posterior(counts, priors, rhythms):
    """Pr(rhythm | a place's visits by slab)."""
    logs = [
        math.log(prior) + sum(count * math.log(share) for count, share in zip(counts, rhythm, strict=True))
        for prior, rhythm in zip(priors, rhythms, strict=True)
    ]
    odds = [math.exp(value - max(logs)) for value in logs]
    return [value / sum(odds) for value in odds]


def rhythm_step(places, priors, rhythms, crowd):
    """Each rhythm's expected number of places, and its new slab shares."""
    sizes = [0.0] * len(rhythms)
    visits = [[PSEUDO_VISITS * share for share in crowd] for _ in rhythms]
    for counts in places:
        for rhythm, posterior in enumerate(rhythm_posterior(counts, priors, rhythms)):
            sizes[rhythm] += posterior
            for slab, count in enumerate(counts):
                visits[rhythm][slab] += posterior * count
    return sizes, [[value / sum(row) for value in row] for row in visits]


def source_step(visits, weights):
    """New source weights from (weight of a visit, each source's probability of its slab)."""
    sums = [1.0 if weight > 0 else 0.0 for weight in weights]
    for size, chances in visits:
        total = sum(weight * chance for weight, chance in zip(weights, chances, strict=True))
        for source, chance in enumerate(chances):
            sums[source] += size * weights[source] * chance / total
    return [value / sum(sums) for value in sums]
