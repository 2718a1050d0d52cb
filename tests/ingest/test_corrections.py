"""Who may overrule whom about a place, and what follows the user instead."""

import json

import pytest

HEADER = "user_id,poi_id,checked_in_at,name,latitude,longitude,is_active\n"
WRONG, RIGHT = (
    HEADER + "".join(f"{user},p,2026-01-0{day}T10:00:00Z,{facts}\n" for day, user in enumerate("ab", 1))
    for facts in ("Zed typo,40.7,-74,true", "Right name,34.05,-118.24,false")
)
PLACE = "select name, latitude, longitude, timezone, is_active from pois where poi_id = 'p'"
IN_NEW_YORK = [("Zed typo", 40.7, -74, "America/New_York", True)]
IN_LOS_ANGELES = [("Right name", 34.05, -118.24, "America/Los_Angeles", False)]


def by_sql(loader, query):
    with loader.store.writing() as con:
        con.execute(query)


def test_a_corrected_source_wins_and_reading_the_wrong_one_again_changes_nothing(loader):
    wrong, right = loader.file(WRONG), loader.file(RIGHT)
    for source in (wrong, right, wrong, [right, wrong]):
        loader.load(source)
    assert (loader.rows(PLACE), loader.local_times()[0]) == (IN_LOS_ANGELES, "2026-01-01 02:00:00")


def test_a_file_that_is_corrected_in_place_wins_each_time(loader):
    for content, expected in ((WRONG, IN_NEW_YORK), (RIGHT, IN_LOS_ANGELES), (WRONG, IN_NEW_YORK)):
        loader.load(loader.file(content, "log.csv"))
        assert loader.rows(PLACE) == expected


def test_an_edit_outlasts_checkins_and_unchanged_places_files(loader):
    places = loader.file("poi_id,name,is_active\np,Listed,true\n")
    loader.text(WRONG)
    loader.load(places, "pois")
    by_sql(loader, "update pois set name = null, is_active = false, latitude = 34.05, longitude = -118.24")
    loader.text(HEADER + "c,p,2026-02-01T10:00:00Z,Newer,40.8,-74.1,true\n")
    assert "keep an edit" in str(loader.load(places, "pois"))
    assert loader.rows(PLACE) == [(None, 34.05, -118.24, "America/Los_Angeles", False)]
    assert loader.local_times()[0] == "2026-01-01 02:00:00"
    names = loader.rows("select value, source = 'SQL', user_id from place_facts where fact = 'name' order by run_id, 3")
    assert names == [
        ("Zed typo", False, "a"),
        ("Zed typo", False, "b"),
        ("Listed", False, None),
        ("Newer", False, "c"),
        (None, True, None),
    ]
    loader.text("poi_id,name\np,Renamed\n", "pois")
    assert loader.rows(PLACE) == [("Renamed", 34.05, -118.24, "America/Los_Angeles", False)]


def test_a_place_added_by_sql_stays_and_a_deleted_one_comes_back_closed(loader):
    loader.text(WRONG)
    by_sql(loader, "delete from pois; insert into pois (poi_id, name, is_active) values ('mine', 'Mine', true)")
    loader.text(WRONG.replace(",p,", ",mine,").replace("2026", "2025") + WRONG.removeprefix(HEADER))
    assert loader.rows("select name, is_active from pois order by poi_id") == [("Mine", True), ("Zed typo", False)]
    loader.text("poi_id\np\n", "pois")
    assert loader.rows(PLACE) == IN_NEW_YORK


def test_tables_emptied_by_sql_can_be_loaded_again(loader):
    log = loader.file(WRONG)
    loader.load(log)
    by_sql(loader, "delete from checkins; delete from pois")
    assert (loader.load(log).added, loader.rows(PLACE)) == (2, IN_NEW_YORK)


def test_checkins_and_friendships_changed_by_sql_are_completed(loader):
    loader.text(WRONG)
    loader.text("user_id,friend_id\na,b\n", "friendships")
    by_sql(
        loader,
        """insert into checkins (user_id, poi_id, checked_in_at, run_id)
        values ('c', 'p', '2026-01-03 10:00:00Z', 0), ('d', 'new', '2026-01-03 10:00:00Z', 0);
        update checkins set checked_in_at = checked_in_at + interval 1 hour where user_id = 'a';
        delete from friendships where user_id = 'a'; insert into friendships values ('c', 'd')""",
    )
    loader.text("poi_id\np\n", "pois")
    assert loader.local_times() == ["2026-01-01 06:00:00", "2026-01-02 05:00:00", "2026-01-03 05:00:00", None]
    assert loader.rows("from friendships order by all") == [("c", "d"), ("d", "c")]
    assert loader.column("select poi_id from pois order by all") == ["new", "p"]


def test_a_zone_that_sql_got_wrong_is_named(loader):
    loader.text(WRONG)
    by_sql(loader, "update pois set timezone = 'Mars'")
    assert "p has the timezone Mars" in loader.refusal(loader.file(RIGHT))


def test_a_whole_places_file_is_marked_public_but_for_rows_that_say_not(loader):
    loader.text("poi_id,is_public\na,\nb,no\n", "pois", public=True)
    assert loader.rows("select poi_id, is_public from pois") == [("a", True), ("b", False)]
    assert "--table pois" in loader.refusal(loader.file(WRONG), public=True)


@pytest.mark.parametrize("reviewers", [8, 40], ids=["each reviews several", "each reviews one"])
def test_a_name_that_follows_the_user_is_left_out(loader, reviewers):
    rows = [
        {"user_id": row % reviewers, "name": f"Reviewer {row % reviewers}", "time": 1709280000 + row, "place": row % 7}
        for row in range(40)
    ]
    reviews = loader.file("\n".join(map(json.dumps, rows)))
    assert "follows the user" in str(loader.load(reviews))
    assert b"Reviewer" not in loader.store.path.read_bytes()
    loader.load(reviews, columns="name=name")
    assert loader.column("select count(name) from pois") == [7]


def test_a_home_position_beside_each_checkin_is_left_out(loader):
    rows = (f"{row % 8},{row % 7},{1709280000 + row},Place {row % 7},40.7{row % 8},-74\n" for row in range(40))
    report = loader.text("user_id,poi_id,time,name,lat,lon\n" + "".join(rows))
    assert "lat and lon was left out" in str(report)
    assert loader.rows("select count(name), count(latitude) from pois") == [(7, 0)]
