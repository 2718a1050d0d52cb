"""Repeats, updates, and the order in which files come."""

import pandas as pd


def sightings(*rows):
    lines = (f"{user},9,2012-04-03T18:00:00Z,{name},{position}\n" for user, name, position in rows)
    return "user_id,poi_id,checked_in_at,name,latitude,longitude\n" + "".join(lines)


def test_overlapping_files_add_each_checkin_once_and_in_order(loader):
    monday = loader.file(sightings((3, "Zoo", "40.7,-74"), (1, "Zoo", "40.7,-74"), (1, "Zoo", "40.7,-74")))
    tuesday = loader.file(sightings((3, "Zoo", "40.7,-74"), (2, "Zoo", "40.7,-74")))
    reports = [loader.load(source) for source in (monday, tuesday, [monday, tuesday])]
    assert [(r.read, r.added, r.repeated, r.updated) for r in reports] == [(3, 2, 1, 0), (2, 1, 1, 0), (5, 0, 5, 0)]
    assert loader.rows("select user_id, run_id from checkins") == [("1", 1), ("3", 1), ("2", 2)]
    assert loader.column("select details ->> 'added' from runs where kind = 'load'") == ["2", "1", "0"]


def test_a_checkin_without_a_position_is_kept(loader):
    assert loader.text(sightings((1, "", "0,0"), (2, "", ","), (3, "", "NaN,NaN"))).added == 3
    assert loader.rows("from pois") == [("9", None, None, None, None, None, True, None, None, None)]


def test_the_position_is_the_median_however_the_rows_come(loader, other_loader):
    rows = [(1, "A", "40.7,-74"), (2, "A", "40.7,-74"), (3, "B", "40.7,-74"), (4, "C", "41,-75"), (5, "", "42,-76")]
    loader.text(sightings(*rows))
    for part in (rows[3:], rows[3:], rows[2:], rows[::-1]):
        other_loader.text(sightings(*part))
    assert loader.rows("select name, latitude, longitude from pois") == [("A", 40.7, -74)]
    assert other_loader.tables() == loader.tables()


def test_the_median_does_not_cross_the_world_at_longitude_180(loader):
    loader.text(sightings((1, "", "-16.8,179.99"), (2, "", "-16.8,-179.99")))
    assert loader.rows("select abs(longitude), timezone from pois") == [(179.99, "Pacific/Fiji")]


def test_a_places_file_outranks_checkins_in_either_order(loader, other_loader):
    steps = [(sightings((1, "Old", "40.7,-74")), "checkins"), ("poi_id,lat,lon\n9,48.85,2.35\n", "pois")]
    for each, order in ((loader, steps), (other_loader, steps[::-1])):
        for content, table in order:
            each.text(content, table)
        assert each.rows("from pois") == [("9", "Old", None, 48.85, 2.35, "Europe/Paris", True, None, None, None)]
        assert each.local_times() == ["2012-04-03 20:00:00"]


def test_a_places_file_changes_only_what_it_has(loader):
    loader.text("id,name\n1,Zoo\n2,Bar\n", "pois")
    reports = [loader.text("poi_id,is_active\n1,no\n2,\n3,yes\n", "pois") for _ in range(2)]
    assert [(r.added, r.updated, r.repeated) for r in reports] == [(1, 1, 1), (0, 0, 3)]
    places = loader.rows("select poi_id, name, is_active from pois")
    assert places == [("1", "Zoo", False), ("2", "Bar", True), ("3", None, True)]


def test_rows_that_disagree_on_a_place_are_reported(loader):
    assert "disagree" in str(loader.text("id,name\n1,Zoo\n1,Bar\n", "pois"))
    assert loader.column("select name from pois") == ["Bar"]


def test_friendships_are_symmetric_without_repeats_or_self_edges(loader):
    report = loader.text("1\t2\n2\t1\n1\t2\n3\t1\n4\t4\n", "friendships")
    assert (report.added, report.repeated, report.skipped) == (2, 2, 1)
    assert loader.text("1\t3\n", "friendships").added == 0
    assert loader.rows("from friendships") == [("1", "2"), ("1", "3"), ("2", "1"), ("3", "1")]


def test_scores_replace_those_of_the_users_named(loader):
    loader.text("user_id,poi_id,score\n1,a,0.5\n1,b,0.25\n2,a,-1\n", "base_scores")
    newer = pd.DataFrame({"user_id": 1, "poi_id": ["b", "c"], "score": [0.25, 3]})
    assert [loader.load(newer, "base_scores").added for _ in range(2)] == [1, 0]
    assert loader.rows("from base_scores order by all") == [("1", "b", 0.25), ("1", "c", 3), ("2", "a", -1)]
    assert loader.column("select poi_id from pois") == ["a", "b", "c"]
    assert "finite" in loader.refusal(newer.assign(score=float("inf")), "base_scores")
