"""unload, merge, keep_days, and edits by SQL, as the model and the next job see them."""

import random
from datetime import UTC, datetime, timedelta

import duckdb
import pandas as pd
import pytest

import mati_db

TABLES = ["select * exclude (run_id) from checkins", "from pois", "from friendships", "from base_scores"]


def contents(db):
    return [db.sql(f"{query} order by all").to_csv() for query in TABLES]


@pytest.mark.parametrize("seed", range(3))
def test_unloading_a_source_equals_never_having_loaded_it(tmp_path, seed):
    rng = random.Random(seed)

    def rows(columns):
        values = {
            "user_id": "abcd",
            "friend_id": "efg",
            "poi_id": "pqrstuvw",
            "checked_in_at": ["2024-01-01T10:00Z", "2024-01-02T10:00Z"],
            "place_name": ["One", "Two", None],
            "latitude": [40.7, 34.05],
            "longitude": [-84.0, -98.0],
        }
        return pd.DataFrame({name: rng.choices(values[name], k=6) for name in columns.split()})

    kinds = {
        "checkins": "user_id poi_id checked_in_at place_name latitude longitude",
        "pois": "poi_id place_name",
        "friendships": "user_id friend_id",
    }
    loads = [(table, rows(columns)) for table, columns in kinds.items() for _ in range(3)]
    rng.shuffle(loads)
    unloaded = [next(frame for table, frame in loads if table == kind) for kind in kinds]
    with mati_db.connect(tmp_path / "all.duckdb") as db, mati_db.connect(tmp_path / "rest.duckdb") as rest:
        for table, frame in loads:
            db.load(table, frame)
            if not any(frame is gone for gone in unloaded):
                rest.load(table, frame)
        assert contents(db) != contents(rest)
        db.unload(unloaded)
        assert contents(db) == contents(rest)


def test_a_file_is_unloaded_by_any_spelling_even_when_it_is_gone(small, visits, tmp_path, monkeypatch, job):
    before = contents(small)
    monkeypatch.chdir(tmp_path)
    rows = visits(*[(f"bot{number}", "Zq8spam") for number in range(30)], ("", "0")).assign(timezone="UTC")
    rows.to_csv("bots.csv", index=False)
    small.load_checkins("bots.csv")
    small.load_base_scores(scores := pd.DataFrame({"user_id": ["007"], "poi_id": "scored", "score": 1.0}))
    small.fit(min_visitors=0)
    (tmp_path / "bots.csv").unlink()
    removed = small.unload([tmp_path / "bots.csv", scores])
    assert removed == {"checkins": 30, "pois": 2, "rejected_rows": 1, "base_scores": 1}
    assert (contents(small), b"Zq8spam" in (tmp_path / "city.duckdb").read_bytes()) == (before, False)
    assert len(small.recommend("007")) == 10
    assert job("")["reason"] == "a source was unloaded"
    with pytest.raises(mati_db.InputError, match=r"Nothing was loaded from .*bots\.csv"):
        small.unload("bots.csv")


def test_merged_places_stay_one_when_their_sources_are_read_again(small, job, visits, tmp_path):
    (tmp_path / "places.csv").write_text("poi_id,name,category,is_active\ntwin,Twin,Zoo,false\nkept,Kept,,true\n")
    visits(("a", "twin"), ("a", "kept"), ("b", "twin"), ("c", "older")).assign(timezone="UTC").to_csv(
        tmp_path / "in.csv", index=False
    )
    sources = 'sources = [{path = "in.csv"}, {path = "places.csv", table = "pois"}]'
    job(sources)
    assert [small.merge_pois(pair) for pair in ({"older": "twin"}, {"twin": "kept"}, {"older": "kept"})] == [1, 1, 0]
    assert "twin" not in set(small.recommend("007", n=100).poi_id)
    assert job(sources).items() >= {"action": "fit", "added": 0}.items()
    small.load_pois(tmp_path / "places.csv")
    places = small.sql("select poi_id, name, category, is_active from pois where poi_id > 'a'")
    assert places.to_numpy().tolist() == [["kept", "Kept", "Zoo", True]]
    assert small.sql("from checkins where poi_id = 'kept' order by all").user_id.tolist() == ["a", "b", "c"]
    for pair, cause in (({"0": "0"}, "itself"), ({"0": "2", "2": "0"}, "itself"), ({"0": "no"}, "Unknown place no")):
        with pytest.raises(mati_db.InputError, match=cause):
            small.merge_pois(pair)


def test_keep_days_drops_old_checkins_for_good(small, job, hamlet, tmp_path):
    with pytest.raises(mati_db.InputError, match="would drop all"):
        job("keep_days = 30")
    recent = hamlet.head(100).assign(checked_in_at=pd.date_range(end=datetime.now(UTC), periods=100, freq="h"))
    old = hamlet.head(1).assign(poi_id="Zq8old", checked_in_at=datetime.now(UTC) - timedelta(days=31))
    small.load_checkins(old)
    pd.concat([hamlet, recent, old]).to_csv(tmp_path / "in.csv", index=False)
    text = 'keep_days = 30\nsources = [{path = "in.csv"}]'
    assert job(text).items() >= {"action": "fit", "added": 100, "expired": len(hamlet) + 1}.items()
    assert job(text).items() >= {"action": "none", "added": 0, "expired": 0}.items()
    assert small.load_checkins(tmp_path / "in.csv").skipped == len(hamlet) + 1
    assert small.sql("select sum(checkins) from utp_counts").iloc[0, 0] == 100
    assert b"Zq8old" not in (tmp_path / "city.duckdb").read_bytes()
    assert job(text.replace("30", "40"))["added"] == 1


@pytest.mark.parametrize(
    "edit",
    [
        "delete from checkins where hash(checked_in_at) % 2 = 0",
        "update checkins set poi_id = '0' where poi_id = '2'",
        "update pois set category = 'Zoo' where poi_id = '0'",
        "insert into friendships values ('001', '002')",
    ],
)
@pytest.mark.parametrize("loads_next", [False, True])
def test_an_edit_in_any_client_shows_in_status_and_the_next_job_refits(small, job, visits, tmp_path, edit, loads_next):
    small.close()
    with duckdb.connect(tmp_path / "city.duckdb") as con:
        con.execute(edit)
    if loads_next:
        small.load_checkins(visits(("new", "0")))
    assert small.status()["corrections_since_fit"] == 1
    assert "was changed by SQL" in small.status()["notices"][0]
    assert [job("")["action"] for _ in range(2)] == ["fit", "none"]
    assert small.sql("select sum(checkins) from utp_counts").iloc[0, 0] == small.status()["checkins"]


def test_an_emptied_runs_table_harms_nothing(small, job, visits):
    small.sql("delete from runs", write=True)
    assert (small.status()["slabs"], job("")["action"]) == (2, "none")
    small.sql("delete from runs", write=True)
    small.load_checkins(visits(("new", "0")))
    assert job("")["refreshed_users"] == 1


def test_the_next_job_mends_the_lists_of_a_place_that_moved(small, job, tmp_path):
    place = small.recommend("007").poi_id[0]
    (tmp_path / "moved.csv").write_text(f"poi_id,latitude,longitude\n{place},42.36,-71.06\n")
    assert job('sources = [{path = "moved.csv", table = "pois"}]')["reason"] == "places have moved"
    assert place not in small.recommend("007", n=3).poi_id.tolist()


def test_a_job_does_not_undo_a_correction_until_its_own_source_changes(small, job, tmp_path):
    def name_after(content):
        (tmp_path / "places.csv").write_text(f"poi_id,name\n0,{content}\n")
        job('sources = [{path = "places.csv", table = "pois"}]')
        return small.sql("from pois where poi_id = '0'").name[0]

    name_after("Typo")
    small.load_pois(pd.DataFrame({"poi_id": [0], "name": "Mended"}))
    assert [name_after(content) for content in ("Typo", "New owner")] == ["Mended", "New owner"]


def test_a_plain_fit_says_what_it_drops_and_never_loosens_privacy(small):
    small.fit(weekend_days="fri,sat", min_visitors=5, private_categories=["Clinic"])
    assert any("dropped" in notice and "weekend_days=[5, 6]" in notice for notice in small.fit().notices)
    assert small.status()["set"] == {"min_visitors": 5, "private_categories": ["Home (private)", "Clinic"]}
    assert not any("dropped" in notice for notice in small.fit(min_visitors=0).notices)


def test_an_empty_file_is_passed_over_and_a_night_without_files_is_told_apart(small, job, visits, tmp_path):
    assert (job()["status"], small.status()["last_job"]) == ("unmatched", "unmatched")
    assert "nothing matches in*.csv" in small.status()["notices"][0]
    (tmp_path / "in1.csv").touch()
    visits(("new", "0")).to_csv(tmp_path / "in2.csv", index=False)
    assert job().items() >= {"status": "ok", "added": 1, "empty": [str(tmp_path / "in1.csv")]}.items()


def test_a_checkin_without_a_local_time_counts_without_its_hour(small, job, visits):
    small.load_checkins(visits(("lost", "nowhere"), ("007", "nowhere")))
    assert small.refresh() == 2
    assert any("no local time" in notice for notice in small.fit(min_visitors=0, psi_range=(0, 1)).notices)
    assert small.sql("from utp_counts where poi_id = 'nowhere'").empty
    assert small.sql("from user_similarity where user_id = 'lost'").neighbour_id.tolist() == ["007"]
    for model in ("mati_plus", "mati"):
        assert small.recommend("lost", model=model, visit_time="2026-01-09 19:00").score.gt(0).sum() == 10
    totals = small.sql("select sum(probability) as total from slab_probability group by user_id, poi_id").total
    assert totals.tolist() == pytest.approx([1] * len(totals))


def test_a_few_rows_dated_years_later_hardly_move_the_lists(db, city):
    def entries():
        return set(db.recommend_batch()[["user_id", "poi_id"]].itertuples(index=False))

    db.fit(validation="paper")
    before, strays = (
        entries(),
        city.checkins.drop_duplicates(["user_id", "poi_id"], keep=False).sample(15, random_state=0),
    )
    db.sql(
        "delete from checkins where user_id || ' ' || poi_id in (select unnest(?))",
        [list(strays.user_id + " " + strays.poi_id)],
        write=True,
    )
    db.load_checkins(strays.assign(checked_in_at="2026-11-05T12:00Z"))
    assert any("2026-11-05" in notice and notice.endswith(": 15.") for notice in db.fit(validation="paper").notices)
    assert len(entries() & before) > 0.97 * len(before)
