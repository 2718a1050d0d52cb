import math

import pandas as pd
import pytest
from reference.fitted import MODELS, by_user
from reference.log import ranking

FRIDAY_EVENING = pd.Timestamp("2025-01-10 19:40")


def some_users(fitted):
    """From the least active to the most."""
    users = sorted(fitted.log.users, key=lambda user: len(fitted.log.places[user]))
    return [users[0], users[len(users) // 2], users[-1]]


def test_a_place_belongs_to_each_rhythm_by_its_posterior(exact):
    rows = exact.db.sql("from em_place_rhythms order by rhythm")
    found = rows.groupby("poi_id").probability.agg(list)
    for place, posterior in exact.place_rhythms.items():
        assert found[place] == pytest.approx(posterior, abs=1e-6)


def test_slab_probability_mixes_the_four_sources(exact):
    for user in some_users(exact):
        rows = exact.db.sql("from slab_probability where user_id = ?", [user])
        assert set(rows.poi_id) == exact.pools[user]
        expected = {place: exact.probability(user, place) for place in exact.pools[user]}
        chances = [expected[place][slab] for place, slab in zip(rows.poi_id, rows.slab_id, strict=True)]
        assert rows.probability.tolist() == pytest.approx(chances, rel=1e-6, abs=1e-10)
        joint = rows.poi_id.map(exact.usg[user]) * chances
        assert rows.joint.tolist() == pytest.approx(joint.tolist(), rel=1e-5, abs=1e-9)


def test_slab_probability_sums_to_one(exact):
    totals = exact.db.sql("select sum(probability) as total from slab_probability group by user_id, poi_id").total
    assert len(totals) == sum(map(len, exact.pools.values()))
    assert (totals - 1).abs().max() < 1e-6


def test_factors_condition_each_aspect_on_the_coarser_ones_and_multiply_back(exact):
    user = some_users(exact)[-1]
    place = min(exact.pools[user])
    chance = exact.probability(user, place)
    rows = exact.db.sql("from slab_factors where user_id = ? and poi_id = ?", [user, place])
    assert rows.groupby("slab_id").probability.agg(math.prod).to_dict() == pytest.approx(chance, rel=1e-6)

    per_day = len(chance) // 4
    days = {slab: sum(chance[other] for other in chance if other // per_day == slab // per_day) for slab in chance}
    assert rows[rows.aspect == "weekday"].set_index("slab_id").probability.to_dict() == pytest.approx(days)


def test_a_source_without_evidence_has_no_weight(exact):
    assert len(exact.source_weights) == 25
    for (user_bucket, place_bucket), weights in exact.source_weights.items():
        assert sum(weights.values()) == pytest.approx(1)
        assert [weight > 0 for weight in weights.values()] == [user_bucket > 0, *[place_bucket > 0] * 2, True]


@pytest.mark.parametrize("model", MODELS[:-1])
def test_a_visit_time_multiplies_each_score_by_its_slab_probability(three_aspects, model):
    users, slab = some_users(three_aspects), three_aspects.slab_of(FRIDAY_EVENING)
    queries = pd.DataFrame({"user_id": users * 2, "visit_time": [None] * 3 + [FRIDAY_EVENING] * 3})
    rows = three_aspects.db.recommend_batch(queries, 200, model).query("source == @model")
    plain, timed = (by_user(part, "score") for _, part in rows.groupby(rows.query_id >= 3))
    for user in users:
        expected = {
            place: score * three_aspects.probability(user, place, [slab])[slab] for place, score in plain[user].items()
        }
        assert timed[user] == pytest.approx(expected, rel=1e-6)
        assert list(timed[user].values()) == sorted(timed[user].values(), reverse=True)


def test_a_stranger_gets_visitors_times_the_place_probability(exact):
    slab = exact.slab_of(FRIDAY_EVENING)
    expected = {
        place: len(exact.log.visitors[place]) * exact.probability("stranger", place)[slab] for place in exact.log.pois
    }
    rows = exact.db.recommend("stranger", model="mati", visit_time=FRIDAY_EVENING)
    assert rows.poi_id.tolist() == ranking(expected)[:10]
    assert rows.score.tolist() == pytest.approx([expected[place] for place in rows.poi_id])
