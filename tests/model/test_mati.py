from functools import cache

import pytest
from reference import mati
from reference.fitted import by_user
from reference.log import ranking


@cache
def psis_and_depths(fitted, user):
    scores, profiles = fitted.usg[user], fitted.profiles
    own_slabs = list(profiles.user[user])
    return (
        {place: mati.psi(profiles, user, place) for place in scores},
        {
            place: mati.depth(profiles, user, score, fitted.probability(user, place, own_slabs))
            for place, score in scores.items()
        },
    )


def test_psi_is_the_jaccard_index_of_slabs(exact):
    found = by_user(exact.db.sql("from psi"), "psi")
    for user in exact.log.users:
        assert found[user] == pytest.approx(psis_and_depths(exact, user)[0])


def test_depth_is_the_mean_joint_over_the_users_own_slabs(exact):
    found = by_user(exact.db.sql("from depth"), "depth")
    for user in exact.log.users:
        assert found[user] == pytest.approx(psis_and_depths(exact, user)[1], rel=1e-5, abs=1e-9)


def test_mati_mixes_psi_and_depth_over_the_top_hundred_where_the_gate_opens(exact):
    found = exact.lists("mati", 200)
    assert max(map(len, exact.pools.values())) > 100
    for user, base in exact.usg.items():
        expected = mati.mati(base, *psis_and_depths(exact, user), exact.settings["phi"], exact.settings["psi_range"])
        listed = dict(list(found[user].items())[: len(expected)])
        assert list(listed)[:10] == ranking(expected)[:10]
        assert list(listed.values()) == pytest.approx([expected[place] for place in listed], rel=1e-5, abs=1e-7)


def test_a_range_changes_the_lists_of_only_the_users_inside_it(three_aspects):
    timed, plain = three_aspects.lists("mati", 10), three_aspects.lists("usg", 10)
    low, high = three_aspects.settings["psi_range"]
    means = {
        user: mati.mean_psi(base, psis_and_depths(three_aspects, user)[0]) for user, base in three_aspects.usg.items()
    }
    inside = {user for user, value in means.items() if low <= value <= high}
    assert inside
    assert min(means.values()) < low < high < max(means.values())
    assert {user for user in means if timed[user] != plain[user]} == inside


def test_a_shut_gate_gives_the_usg_list(few_neighbours):
    timed, plain = (few_neighbours.db.recommend_batch(model=model) for model in ("mati", "usg"))
    assert timed[["user_id", "poi_id", "score"]].equals(plain[["user_id", "poi_id", "score"]])


def test_time_still_reorders_lists_when_phi_is_zero(two_aspects):
    timed, plain = two_aspects.lists("mati", 10), two_aspects.lists("usg", 10)
    assert two_aspects.report.phi == 0
    assert sum(list(timed[user]) != list(plain[user]) for user in plain) > len(plain) / 2
