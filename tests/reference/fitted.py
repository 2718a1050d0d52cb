"""A fitted database beside the reference's view of the same rows."""

from collections import defaultdict
from functools import cached_property

import mati_db
from reference import base, em
from reference.log import Log
from reference.slabs import SLOT_OF

MODELS = ("popular", "ubcf", "usg", "ubcft", "usgt", "mati", "mati_plus")
SOURCES = ("user", "place", "rhythm", "crowd")


def load(path, rows):
    db = mati_db.connect(path)
    db.load_pois(rows.pois)
    db.load_checkins(rows.checkins)
    if rows.friendships is not None:
        db.load_friendships(rows.friendships)
    return db


def by_user(frame, column, key="poi_id"):
    """{user: {key: value}}, in the frame's order."""
    nested = defaultdict(dict)
    for user, inner, value in zip(frame.user_id, frame[key], frame[column], strict=True):
        nested[user][inner] = value
    return nested


class Fitted:
    """The reference borrows only the pools, the slabs and the EM parameters, each of which has its own tests."""

    def __init__(self, folder, rows, **settings):
        self.rows, self.settings = rows, settings
        self.db = load(folder / "log.duckdb", rows)
        self.report = self.db.fit(**{"min_visitors": 0, **settings})

    @cached_property
    def log(self):
        checkins, pois, friends = self.rows.checkins, self.rows.pois, self.rows.friendships
        return Log(
            zip(checkins.user_id, checkins.poi_id, checkins.checked_in_at.dt.tz_localize(None), strict=True),
            {row.poi_id: (row.latitude, row.longitude) for row in pois.itertuples()},
            () if friends is None else friends.itertuples(index=False),
        )

    @cached_property
    def law(self):
        return base.power_law(self.log)

    @cached_property
    def pools(self):
        return {user: set(pool) for user, pool in by_user(self.db.sql("from pool_scores"), "usg").items()}

    @cached_property
    def usg(self):
        alpha, beta = self.settings["alpha"], self.settings["beta"]
        return {user: base.usg(self.log, user, pool, self.law, alpha, beta) for user, pool in self.pools.items()}

    @cached_property
    def slabs(self):
        return range(len(self.db.sql("from slabs")))

    @cached_property
    def offsets(self):
        offsets = defaultdict(dict)
        for row in self.db.sql("from slots").itertuples():
            offsets[row.aspect][row.slot] = row.part * row.stride
        return offsets

    def slab_of(self, time):
        return sum(offsets[SLOT_OF[aspect](time)] for aspect, offsets in self.offsets.items())

    @cached_property
    def profiles(self):
        return em.Profiles(self.log, self.slab_of)

    @cached_property
    def rhythms(self):
        """Their priors, and each one's slab shares."""
        rows = self.db.sql("""
            select weight, list(probability order by slab_id) as shares
            from em_rhythms group by rhythm, weight order by rhythm
        """)
        return rows.weight.tolist(), [shares.tolist() for shares in rows.shares]

    @cached_property
    def place_rhythms(self):
        visits = self.profiles.place
        return {
            place: em.rhythm_posterior([visits[place][slab] for slab in self.slabs], *self.rhythms)
            for place in self.log.pois
        }

    @cached_property
    def borrowed_hours(self):
        by_slab = list(zip(*self.rhythms[1], strict=True))
        return {
            place: [sum(a * b for a, b in zip(posterior, shares, strict=True)) for shares in by_slab]
            for place, posterior in self.place_rhythms.items()
        }

    @cached_property
    def source_weights(self):
        return {
            (row["user_bucket"], row["place_bucket"]): {source: row[f"{source}_weight"] for source in SOURCES}
            for row in self.db.sql("from em_source_weights").to_dict("records")
        }

    def probability(self, user, place, slabs=None):
        buckets = em.bucket(len(self.log.places.get(user, ()))), em.bucket(len(self.log.visitors[place]))
        sources = {
            "user": em.shares(self.profiles.user.get(user, {})),
            "place": em.shares(self.profiles.place[place]),
            "rhythm": self.borrowed_hours[place],
            "crowd": em.shares(self.profiles.crowd),
        }
        return em.slab_probability(self.source_weights[buckets], sources, slabs or self.slabs)

    def lists(self, model, n, users=None, **arguments):
        """{user: {place: score}} in rank order, without the places that only fill a list up."""
        rows = self.db.recommend_batch(users, n, model, **arguments).sort_values(["query_id", "rank"])
        return by_user(rows[rows.source == model], "score")
