"""Everyone shares one airport, and a bot has been everywhere. Steps that pair things must read samples."""

import pytest
from reference.fitted import Fitted
from reference.samples import rows_of

TRAVELLERS, BOT_PLACES = 1000, 2000
AIRPORT, BOT = 0, TRAVELLERS
VISITOR_CAP, PLACE_CAP = 300, 300


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    visits = [(user, AIRPORT, user / 100) for user in range(TRAVELLERS)]
    visits += [(user, 1 + user, user / 100 + 1) for user in range(TRAVELLERS)]
    visits += [(BOT, place, place / 100) for place in range(BOT_PLACES)] + [(BOT, 8, 50)]
    return Fitted(tmp_path_factory.mktemp("busy"), rows_of(visits), neighbours=10 * TRAVELLERS, candidates=80)


def test_the_search_for_neighbours_reads_a_sample_of_the_airport(busy):
    pairs = busy.db.sql("from user_similarity where user_id <> $1", [str(BOT)])
    assert pairs.user_id.nunique() == TRAVELLERS
    # Each visitor is drawn with the chance that gives the cap, so the count is binomial: 300 ± 14.
    assert pairs.neighbour_id.nunique() == pytest.approx(VISITOR_CAP, abs=45)


def test_the_bot_passes_on_a_sample_of_its_places(busy):
    backed = busy.db.sql("select distinct poi_id from pool_scores where ubcf > 0 and poi_id::integer > ?", [TRAVELLERS])
    assert 0 < len(backed) <= PLACE_CAP


def test_no_table_grows_with_the_square_of_users_or_places(busy):
    largest = busy.db.sql("select max(estimated_size) as size from duckdb_tables()")["size"].item()
    assert TRAVELLERS < largest <= 1.2 * VISITOR_CAP * TRAVELLERS


def test_a_traveller_still_gets_a_scored_list(busy):
    assert busy.db.recommend(7).source.tolist() == ["mati_plus"] * 10
