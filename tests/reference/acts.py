"""Weekday and weekend quotas (Eq. 6-14)."""

import math

from reference import base
from reference.log import mean

SHIFT, NEUTRAL_SHARE, THRESHOLD, DEPTH = 0.5, 0.1, 0.15, 10


def weekday_share(times):
    return mean(time.isoweekday() < 6 for time in times)


def place_act(log, place):
    return 2 * weekday_share(time for user in log.visitors[place] for time in log.times[user, place]) - 1


def place_weights(log, user, law, alpha, beta):
    """c(j): the leave-one-out usg score of each visited place, min-max scaled."""
    scores = base.usg(log, user, log.places[user], law, alpha, beta)
    low, high = min(scores.values()), max(scores.values())
    return {place: (score - low) / (high - low) if high - low > 1e-12 else 1.0 for place, score in scores.items()}


def leanings(log, user, weights):
    """(Avg_d, Avg_e)."""
    shares = {place: weekday_share(log.times[user, place]) for place in log.places[user]}
    return (
        mean(weights[place] * (share - SHIFT) for place, share in shares.items()),
        mean(weights[place] * (1 - share - SHIFT) for place, share in shares.items()),
    )


def seats(weekday, weekend, n):
    """Seats by the sign of a place's act, rounded by largest remainder."""
    shares = {
        1: max(weekday + SHIFT - NEUTRAL_SHARE / 2, 0),
        -1: max(weekend + SHIFT - NEUTRAL_SHARE / 2, 0),
        0: NEUTRAL_SHARE,
    }
    exact = {side: round(n * share / sum(shares.values()), 9) for side, share in shares.items()}
    whole = {side: math.floor(value) for side, value in exact.items()}
    for side in sorted(exact, key=lambda side: round(whole[side] - exact[side], 9))[: n - sum(whole.values())]:
        whole[side] += 1
    return whole


def seated(log, base_list, weekday, weekend, n):
    """The n places that take the seats, in base order."""
    if abs(weekday - weekend) < THRESHOLD:
        return base_list[:n]
    top, free, chosen = base_list[: DEPTH * n], seats(weekday, weekend, n), []
    for place in top:
        act = place_act(log, place)
        side = (act > 0) - (act < 0)
        if free[side]:
            free[side] -= 1
            chosen.append(place)
    chosen += [place for place in top if place not in chosen][: n - len(chosen)]
    return [place for place in top if place in chosen]
