import pytest

import mati_db


def test_an_explanation_names_visited_places_shared_slabs_and_the_gate(served, city):
    place = served.recommend(7).poi_id[0]
    reasons = served.explain(7, place)
    first = reasons.iloc[0]
    assert first.status == "scored"
    assert len(first.because_of) == 3
    assert set(first.because_of) <= set(city.checkins.poi_id[city.checkins.user_id == "7"])

    counts = served.sql("from utp_counts join slabs using (slab_id)")
    mine, its = set(counts.label[counts.user_id == "7"]), set(counts.label[counts.poi_id == place])
    assert set(first.shared_slabs) == mine & its
    assert first.psi == pytest.approx(len(mine & its) / len(mine | its))
    assert first.gate_open
    assert served.sql("from explain_score(7, ?)", [place]).contribution.tolist() == reasons.contribution.tolist()


def test_each_model_is_explained_in_its_own_terms(served):
    place = served.recommend(7, model="usg").poi_id[0]
    signals = {model: set(served.explain(7, place, model).signal) for model in ("usg", "mati", "ubcf", "popular")}
    assert signals == {
        "usg": {"neighbours", "friends", "distance"},
        "mati": {"psi", "depth"},
        "ubcf": {"neighbours"},
        "popular": {"popularity"},
    }


def test_a_place_that_the_model_did_not_rank_says_why(served):
    last = served.recommend(7, n=500).poi_id.iloc[-1]
    assert set(served.explain(7, last).status) == {"outside the pool"}
    assert set(served.explain("nobody", last).status) == {"unknown user"}
    assert served.explain(7, last, near=(0, 0)).status.tolist() == ["filtered out"]


def test_an_unknown_place_is_refused(served):
    for ask in (lambda: served.explain(7, "nowhere"), lambda: served.audience("nowhere")):
        with pytest.raises(mati_db.QueryError, match="Unknown place nowhere"):
            ask()
