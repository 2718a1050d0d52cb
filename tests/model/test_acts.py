import pytest
from reference import acts
from reference.log import mean


def leanings(fitted, model, user):
    log, settings = fitted.log, fitted.settings
    if model == "ubcft":
        return acts.leanings(log, user, dict.fromkeys(log.places[user], 1))
    return acts.leanings(log, user, acts.place_weights(log, user, fitted.law, settings["alpha"], settings["beta"]))


def test_a_place_act_is_its_weekday_share_less_its_weekend_share(exact):
    found = dict(exact.db.sql("select poi_id, act from place_acts").to_numpy())
    assert found == pytest.approx({place: acts.place_act(exact.log, place) for place in exact.log.pois})


def test_weekend_days_says_which_days_are_the_weekend(few_neighbours):
    log = few_neighbours.log
    fridays = {
        place: mean(time.day_name() == "Friday" for user in log.visitors[place] for time in log.times[user, place])
        for place in log.pois
    }
    found = dict(few_neighbours.db.sql("select poi_id, act from place_acts").to_numpy())
    assert found == pytest.approx({place: 1 - 2 * share for place, share in fridays.items()})


def test_a_user_act_averages_the_leanings_of_their_places(exact):
    rows = exact.db.sql("from user_acts")
    assert len(rows) == 2 * len(exact.log.users)
    for row in rows.itertuples():
        weekday, weekend = leanings(exact, row.model, row.user_id)
        expected = weekday, weekend, abs(weekday - weekend)
        assert (row.avg_weekday, row.avg_weekend, row.act) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("n", [3, 10])
@pytest.mark.parametrize(("model", "base_model"), [("usgt", "usg"), ("ubcft", "ubcf")])
def test_seats_go_to_weekday_weekend_and_neutral_places_by_quota(two_aspects, model, base_model, n):
    found, bases = two_aspects.lists(model, n), two_aspects.lists(base_model, 10 * n)
    changed = set()
    for user, scores in bases.items():
        expected = acts.seated(two_aspects.log, list(scores), *leanings(two_aspects, model, user), n)
        assert list(found[user]) == expected
        changed.add(expected != list(scores)[:n])
    assert changed == {True, False}
