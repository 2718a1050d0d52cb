import pandas as pd
import pytest

import mati_db
from mati_db.report.maps import overview_and_close_ups
from mati_db.report.sections import ranker, rhythms, slabs
from mati_db.store import sibling


def test_the_page_counts_the_log_and_holds_plotly_once(page, served):
    assert f"<dd>{served.status()['checkins']:,}</dd>" in page
    assert page.count("* plotly.js v") == 1
    assert "default-src 'none'" in page


def test_what_is_missing_names_its_command(page):
    assert "There is no evaluation yet. Run <code>mati evaluate</code>" in page
    assert "Fixed at 0.3. To tune it, run <code>mati fit</code>" in page


def test_a_tiny_log_says_what_it_lacks_and_names_no_user(tmp_path):
    checkins = pd.DataFrame(
        {"user_id": ["member-a", "member-a", "member-b"], "poi_id": [1, 2, 1], "checked_in_at": "2026-01-09 19:00"}
    )
    with mati_db.connect(tmp_path / "tiny.duckdb") as db:
        db.load_checkins(checkins, timezone="UTC")
        db.fit(min_visitors=0, default_timezone="UTC")
        page = db.report(tmp_path / "all.html").read_text(encoding="utf-8")
        personal = db.report(tmp_path / "a.html", user="member-a").read_text(encoding="utf-8")
    for lack in ("No visited place has coordinates", "All time is one slab", "These are priors", "Its prior, 0.1,"):
        assert lack in page
    assert "member-" not in page
    assert "They have visited every open place" in personal
    assert "member-b" not in personal


@pytest.fixture
def few_users(city, tmp_path):
    """Too few to validate on, which keeps a fit short."""
    with mati_db.connect(tmp_path / "few.duckdb") as db:
        db.load_pois(city.pois)
        db.load_checkins(city.checkins[city.checkins.user_id.isin(city.checkins.user_id.unique()[:15])])
        yield db


def test_a_user_loaded_after_the_fit_gets_a_list_from_their_checkins(db, city, tmp_path):
    db.load_checkins(city.checkins.head(2).assign(user_id="newcomer"))
    page = db.report(tmp_path / "report.html", user="newcomer").read_text(encoding="utf-8")
    assert "Check-ins loaded since the fit: 2." in page
    assert "visitors shared with their" in page


def cards_of(section, db):
    with sibling(db._cursor()) as con:
        return section.section(con).cards


def test_the_grid_shows_the_slab_of_each_hour(served):
    cells = cards_of(slabs, served)[-1].figure.data[0]
    labels = served.sql("from slabs").set_index("slab_id").label
    assert (len(cells.y), len(cells.x)) == (7, 24)
    assert [[labels[slab] for slab in day] for day in cells.text] == [list(day) for day in cells.customdata]


def test_the_cut_crosses_one_branch_per_group(served):
    tree = cards_of(slabs, served)[3].figure
    cut = tree.layout.shapes[0].y0
    stems = [(link.y[foot], link.y[1]) for link in tree.data[:-1] for foot in (0, 3)]
    assert sum(foot > cut > top for foot, top in stems) == 18


@pytest.mark.parametrize(
    ("aspects", "shape"), [(["month"], (1, 12)), (["week_of_month", "weekday", "hour", "quarter_hour"], (7, 24))]
)
def test_any_aspects_are_laid_on_a_grid(few_users, aspects, shape):
    few_users.fit(aspects=aspects, min_support=1, sampling_rounds=1, rhythms=2)
    assert cards_of(slabs, few_users)[-1].figure.data[0].z.shape == shape
    totals = [card.figure.data[0].z.sum() for card in cards_of(rhythms, few_users)]
    assert (min(totals), max(totals)) == pytest.approx((1, 1), abs=1e-3)


def test_a_signal_is_drawn_under_its_stored_meaning(db):
    db.sql("update ranker_weights set meaning = 'sea view', weight = 99 where position = 0", write=True)
    assert cards_of(ranker, db)[0].figure.data[0].y[0].startswith("sea view")


def test_a_country_gets_a_close_up_of_each_city(served):
    cities = {"Perth": (-31.95, 115.86, 30), "Sydney": (-33.87, 151.21, 20), "Darwin": (-12.46, 130.84, 10)}
    located = pd.DataFrame(
        [
            (f"{name}{k}", name, y + k / 200, x + k / 200, visits)
            for name, (y, x, visits) in cities.items()
            for k in range(9)
        ],
        columns=["poi_id", "place", "latitude", "longitude", "checkins"],
    )
    with sibling(served._cursor()) as con:
        _, close_ups = overview_and_close_ups(con, located)
    assert [button.label.split()[-1] for button in close_ups.layout.updatemenus[0].buttons] == list(cities)
    assert [len(view.x) for view in close_ups.data] == [9, 9, 9]
