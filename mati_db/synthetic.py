"""A seeded synthetic city, for the demo and the tests. No row describes a real person or place."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

# Category: its peak hour, the spread around it, and how much busier a weekend day is than a weekday.
RHYTHMS = {
    "Coffee Shop": (8.0, 1.3, 0.5),
    "Office": (9.5, 1.5, 0.05),
    "Lunch Spot": (12.5, 1.0, 0.4),
    "Park": (14.5, 2.2, 3.0),
    "Gym": (17.5, 1.3, 0.5),
    "Restaurant": (19.5, 1.2, 1.4),
    "Bar": (22.5, 1.5, 2.5),
}
DISTRICTS = ("Harbour", "Old Town", "Mill", "Canal", "Orchard", "Station")
CENTRE = (40.74, -73.99)
TIMEZONE = "America/New_York"
FIRST_MONDAY = pd.Timestamp("2024-04-01")
WEEKS = 26


@dataclass(frozen=True)
class City:
    checkins: pd.DataFrame
    pois: pd.DataFrame
    friendships: pd.DataFrame


def city(users: int = 800, places: int = 600, seed: int = 0) -> City:
    """People favour their own district, a few categories and well-liked places. Each category keeps its hours."""
    rng = np.random.default_rng(seed)
    category, district = rng.integers(len(RHYTHMS), size=places), rng.integers(len(DISTRICTS), size=places)
    position = CENTRE + rng.normal(0, 0.03, (len(DISTRICTS), 2))[district] + rng.normal(0, 0.004, (places, 2))
    categories = np.array(list(RHYTHMS))[category]
    names = [f"{DISTRICTS[district[place]]} {categories[place]} {place}" for place in range(places)]
    pois = pd.DataFrame({"poi_id": np.arange(places).astype(str), "name": names, "category": categories})
    pois[["latitude", "longitude"]] = position.round(6)

    home = rng.integers(len(DISTRICTS), size=users)
    taste = rng.dirichlet(np.full(len(RHYTHMS), 0.6), users)
    appeal = taste[:, category] * rng.lognormal(0, 1, places) * np.where(home[:, None] == district, 12, 1)
    counts = 2 + rng.lognormal(2.8, 0.8, users).astype(int)
    visitor = np.repeat(np.arange(users), counts)
    visited = np.concatenate([rng.choice(places, counts[user], p=row / row.sum()) for user, row in enumerate(appeal)])

    peak, spread, weekend = np.array(list(RHYTHMS.values()))[category[visited]].T
    on_weekend = rng.random(len(visited)) < 2 * weekend / (2 * weekend + 5)
    weekday = np.where(on_weekend, rng.integers(5, 7, len(visited)), rng.integers(5, size=len(visited)))
    hours = 24 * (7 * rng.integers(WEEKS, size=len(visited)) + weekday) + rng.normal(peak, spread)
    times = (FIRST_MONDAY + pd.to_timedelta((hours * 3600).astype(int), unit="s")).tz_localize(TIMEZONE)
    checkins = pd.DataFrame({"user_id": visitor.astype(str), "poi_id": visited.astype(str), "checked_in_at": times})

    one, other = rng.integers(users, size=(2, 12 * users))
    are_friends = (home[one] == home[other]) & (one != other)
    friendships = pd.DataFrame({"user_id": one[are_friends], "friend_id": other[are_friends]}).astype(str)
    return City(checkins, pois, friendships)
