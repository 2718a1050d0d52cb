"""Seeded logs to fit."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

MONDAY = pd.Timestamp("2024-01-01")


@dataclass(frozen=True)
class Rows:
    """Times are wall-clock times in UTC, the zone of every place."""

    checkins: pd.DataFrame
    pois: pd.DataFrame
    friendships: pd.DataFrame | None = None

    def shuffled(self):
        return Rows(*(rows.sample(frac=1, random_state=1) for rows in (self.checkins, self.pois, self.friendships)))

    def with_twins(self):
        """Each place twice over, with the same position and visits."""
        doubled = (pd.concat([rows, rows.assign(poi_id=rows.poi_id + "b")]) for rows in (self.checkins, self.pois))
        return Rows(*doubled, self.friendships)


def rows_of(visits, located=True, friends=None, seed=0):
    """Rows from (user number, place number, hours after a Monday's midnight)."""
    user, place, hours = (np.array(column) for column in zip(*visits, strict=True))
    times = MONDAY + pd.to_timedelta((hours * 3600).astype(int), unit="s")
    checkins = pd.DataFrame({"user_id": user, "poi_id": place, "checked_in_at": times.tz_localize("UTC")})
    checkins = checkins.astype({"user_id": str, "poi_id": str}).drop_duplicates()
    pois = pd.DataFrame({"poi_id": checkins.poi_id.unique(), "timezone": "UTC"})
    if located:
        offsets = np.random.default_rng(seed).laplace(0, 0.02, (len(pois), 2))
        pois[["latitude", "longitude"]] = (np.array([51.5, -0.1]) + offsets).round(6)
    if friends is not None:
        friends = pd.DataFrame([pair for pair in friends if pair[0] != pair[1]], columns=["user_id", "friend_id"])
        friends = friends.astype(str)
    return Rows(checkins, pois, friends)


def random_rows(seed, users=60, places=150):
    """Skewed popularity and activity, repeat visits, a favourite hour per place and a weekend habit per user."""
    rng = np.random.default_rng(seed)
    appeal, peak = rng.lognormal(0, 0.9, places), rng.uniform(0, 24, places)
    visits = []
    for user in range(users):
        weekend_share = rng.choice([0.05, 0.3, 0.5, 0.9])
        for place in rng.choice(places, rng.integers(1, 25), replace=False, p=appeal / appeal.sum()):
            for _ in range(rng.geometric(0.55)):
                day = rng.integers(5, 7) if rng.random() < weekend_share else rng.integers(5)
                visits.append((user, place, 24 * (7 * rng.integers(20) + day) + rng.normal(peak[place], 3) % 24))
    # The last three friends never check in.
    return rows_of(visits, friends=rng.integers(users + 3, size=(2 * users, 2)).tolist(), seed=seed)
