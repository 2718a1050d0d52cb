"""A town whose hours are known: four kinds of place, each open in one part of the day and of the week."""

import numpy as np
import pytest
from reference.fitted import Fitted
from reference.samples import rows_of

DAYS = [(0, 1, 2, 3, 4), (5, 6)]
# No one checks in at 3h, and the last band passes midnight.
HOURS = [(6, 7, 8, 9, 10), (11, 12, 13, 14, 15, 16, 17, 18), (19, 20, 21, 22, 23, 0, 1, 2, 4, 5)]
KINDS = [(DAYS[0], HOURS[0]), (DAYS[0], HOURS[1]), (DAYS[1], HOURS[1]), (DAYS[1], HOURS[2])]
USERS, PLACES = 150, 60


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    rng = np.random.default_rng(0)
    visits = []
    for user in range(USERS):
        for place in rng.choice(PLACES, 10, replace=False):
            days, hours = KINDS[place % len(KINDS)]
            week = rng.integers(20)
            visits += [(user, place, 168 * week + 24 * rng.choice(days) + rng.choice(hours)) for _ in range(8)]
    settings = {"alpha": 0.1, "beta": 0.1, "phi": 0.1, "psi_range": (0, 1), "rhythms": 6, "min_samples": 20}
    counts = {"weekday": len(DAYS), "hour": len(HOURS)}
    return Fitted(tmp_path_factory.mktemp("town"), rows_of(visits), slab_counts=counts, **settings)


def test_planted_slabs_are_recovered(town):
    rows = town.db.sql(
        "select list(slot) as slots from slots where (aspect, slot) <> ('hour', 3) group by aspect, part"
    )
    assert {frozenset(slots.tolist()) for slots in rows.slots} == set(map(frozenset, DAYS + HOURS))


def test_an_hour_without_checkins_is_filled_in_and_flagged(town):
    rows = town.db.sql("from slot_similarity where aspect = 'hour' and slot_a < slot_b")
    assert rows.is_imputed.tolist() == ((rows.slot_a == 3) | (rows.slot_b == 3)).tolist()
    assert rows.similarity.between(0, 1).all()


def test_each_kind_of_place_follows_its_own_rhythm(town):
    rows = town.db.sql("""
        select poi_id::integer % 4 as kind, slab_id, sum(places.probability * rhythms.probability) as share
        from em_place_rhythms as places join em_rhythms as rhythms using (rhythm)
        group by poi_id, slab_id
    """)
    own_slab = [town.offsets["weekday"][days[0]] + town.offsets["hour"][hours[0]] for days, hours in KINDS]
    own = rows[rows.slab_id == rows.kind.map(own_slab.__getitem__)]
    assert len(own) == PLACES
    assert own.share.min() > 0.9


def test_the_weight_goes_to_the_sources_that_know_the_place(town):
    weights = town.source_weights[2, 3]
    assert weights["place"] + weights["rhythm"] > 0.95


def test_sampling_draws_everyone_while_a_pair_of_slots_is_short_of_samples(town):
    mondays = {user for user, _, time in town.log.checkins if time.weekday() == 0}
    found = town.db.sql("select support from slot_similarity where aspect = 'weekday' and slot_a + slot_b = 0")
    assert found.support.item() == len(mondays)


def test_sampling_stops_once_every_pair_of_slots_has_enough(tmp_path):
    visits = [(user, 0, 24 * day) for user in range(200) for day in range(7)]
    fitted = Fitted(tmp_path, rows_of(visits), aspects=["weekday"], sampling_rounds=10, min_samples=50)
    assert set(fitted.db.sql("from slot_similarity").support) == {60}
