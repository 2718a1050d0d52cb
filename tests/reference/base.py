"""User, social and geographical scores (Ye et al., SIGIR 2011)."""

import math
from collections import Counter
from itertools import combinations

from reference.log import cosine, jaccard, mean, ranking, scaled


def neighbours(log, user, limit=0):
    similar = {other: cosine(log.places[user], log.places[other]) for other in log.users if other != user}
    similar = {other: value for other, value in similar.items() if value > 0}
    return {other: similar[other] for other in ranking(similar)[: limit or None]}


def user_score(log, user, place, own):
    return sum(cosine(own, log.places[other]) for other in log.visitors[place] - {user})


def social_score(log, user, place, own, eta=0.05):
    return sum(
        eta * jaccard(log.friends[user], log.friends[friend]) + (1 - eta) * jaccard(own, log.places[friend])
        for friend in log.friends[user] & log.visitors[place]
    )


def power_law(log):
    """(a, b) of a·km^b, by log-log least squares over 1 km bins without the first."""
    bins = Counter(int(log.km(*pair)) for user in log.users for pair in combinations(log.places[user], 2))
    points = [(math.log(km), math.log(pairs / bins.total())) for km, pairs in bins.items() if km > 0]
    mid_x, mid_y = mean(x for x, _ in points), mean(y for _, y in points)
    slope = sum((x - mid_x) * (y - mid_y) for x, y in points) / sum((x - mid_x) ** 2 for x, _ in points)
    return math.exp(mid_y - slope * mid_x), slope


def log_geographic(log, own, place, law):
    a, b = law
    return sum(math.log(a) + b * math.log(max(log.km(visited, place), 0.01)) for visited in own)


def parts(log, user, pool, law):
    """U, S and G, each over its maximum. A visited place is scored as if it were not among the user's own."""
    own = {place: log.places[user] - {place} for place in pool}
    logs = {place: log_geographic(log, own[place], place, law) for place in pool}
    top = max(logs.values())
    return (
        scaled({place: user_score(log, user, place, own[place]) for place in pool}),
        scaled({place: social_score(log, user, place, own[place]) for place in pool}),
        {place: math.exp(value - top) for place, value in logs.items()},
    )


def usg(log, user, pool, law, alpha, beta):
    u, s, g = parts(log, user, pool, law)
    return {place: (1 - alpha - beta) * u[place] + alpha * s[place] + beta * g[place] for place in pool}
