"""A check-in log as sets and dicts, and the measures that every model shares."""

import math
from collections import defaultdict

EARTH_KM = 6371


class Log:
    def __init__(self, checkins, positions=None, friendships=()):
        """`checkins` holds (user, place, local time), and `positions` maps a place to (latitude, longitude)."""
        self.checkins = list(checkins)
        self.positions = dict(positions or {})
        self.places, self.visitors, self.friends = defaultdict(set), defaultdict(set), defaultdict(set)
        self.times = defaultdict(list)
        for user, place, time in self.checkins:
            self.places[user].add(place)
            self.visitors[place].add(user)
            self.times[user, place].append(time)
        for one, other in friendships:
            self.friends[one].add(other)
            self.friends[other].add(one)
        self.users, self.pois = sorted(self.places), sorted(self.visitors)

    def km(self, one, other):
        (lat_a, lon_a), (lat_b, lon_b) = (map(math.radians, self.positions[place]) for place in (one, other))
        half = math.sin((lat_b - lat_a) / 2) ** 2
        half += math.cos(lat_a) * math.cos(lat_b) * math.sin((lon_b - lon_a) / 2) ** 2
        return 2 * EARTH_KM * math.asin(math.sqrt(half))


def jaccard(a, b):
    return len(a & b) / len(a | b) if a or b else 0.0


def cosine(a, b):
    return len(a & b) / math.sqrt(len(a) * len(b)) if a and b else 0.0


def mean(values):
    values = list(values)
    return sum(values) / len(values)


def scaled(scores):
    """Each score over the largest. A part with no data stays 0."""
    top = max(scores.values(), default=0)
    return {key: score / top if top > 0 else 0.0 for key, score in scores.items()}


def ranking(scores):
    """Keys from best to worst, with ties broken on the key."""
    return sorted(scores, key=lambda key: (-round(scores[key], 9), key))
