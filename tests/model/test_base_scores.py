import pytest
from reference import base
from reference.fitted import by_user
from reference.log import ranking


def assert_similarity(fitted, limit):
    found = by_user(fitted.db.sql("from user_similarity"), "similarity", key="neighbour_id")
    for user in fitted.log.users:
        assert found[user] == pytest.approx(base.neighbours(fitted.log, user, limit))


def test_user_similarity_is_the_cosine_of_visited_places(exact):
    assert_similarity(exact, limit=0)


def test_user_similarity_keeps_the_nearest_neighbours(few_neighbours):
    assert_similarity(few_neighbours, limit=3)


def test_ubcf_sums_over_the_kept_neighbours_only(few_neighbours):
    log = few_neighbours.log
    found = by_user(few_neighbours.db.sql("from pool_scores"), "ubcf")
    for user in log.users:
        nearest = base.neighbours(log, user, 3)
        expected = {place: sum(nearest.get(other, 0) for other in log.visitors[place]) for place in found[user]}
        assert found[user] == pytest.approx(expected, rel=1e-6)


def test_an_unsampled_pool_holds_every_unvisited_place_with_evidence(exact):
    log = exact.log
    for user in log.users:
        own = log.places[user]
        backed = {
            place
            for place in set(log.pois) - own
            if base.user_score(log, user, place, own) or base.social_score(log, user, place, own)
        }
        assert backed <= exact.pools[user]
        assert not own & exact.pools[user]


def test_ubcf_ranks_by_the_summed_similarity_of_visitors(exact):
    found, log = exact.lists("ubcf", 200), exact.log
    for user, pool in exact.pools.items():
        scores = {place: base.user_score(log, user, place, log.places[user]) for place in pool}
        assert found[user] == pytest.approx({place: score for place, score in scores.items() if score}, rel=1e-6)
        assert list(found[user])[:10] == [place for place in ranking(scores)[:10] if scores[place]]


def test_usg_mixes_its_three_scaled_parts(exact):
    stored, listed = by_user(exact.db.sql("from pool_scores"), "usg"), exact.lists("usg", 10)
    for user, scores in exact.usg.items():
        assert stored[user] == pytest.approx(scores, rel=1e-5, abs=1e-8)
        assert list(listed[user]) == ranking(scores)[:10]


def test_explain_splits_usg_into_user_social_and_geographical_parts(two_aspects):
    user = max(two_aspects.log.users, key=lambda user: len(two_aspects.log.friends[user]))
    u, s, g = base.parts(two_aspects.log, user, two_aspects.pools[user], two_aspects.law)
    for place in {ranking(s)[1], ranking(g)[1]}:
        found = two_aspects.db.explain(user, place, "usg").set_index("signal").contribution.to_dict()
        expected = {"neighbours": 0.5 * u[place], "friends": 0.2 * s[place], "distance": 0.3 * g[place]}
        assert found == pytest.approx(expected, rel=1e-5)


def test_popular_counts_distinct_visitors_of_unvisited_places(exact):
    found, log = exact.lists("popular", 15), exact.log
    for user in log.users:
        visitors = {place: len(log.visitors[place]) for place in set(log.pois) - log.places[user]}
        assert list(found[user].items()) == [(place, visitors[place]) for place in ranking(visitors)[:15]]
