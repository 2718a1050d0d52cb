"""What each protocol hides, and that none of it reaches a trained table."""

from dataclasses import dataclass, replace

import pandas as pd
import pytest
from reference.fitted import load
from reference.samples import random_rows

from mati_db.evaluation.holdout import fitted_copy
from mati_db.store import Store

PAIR = ["user_id", "poi_id"]
# `paper` hides a user's places with the lowest lots, so a place with a lower lot is hidden in another's stead.
STAND_INS = """
    select truth.user_id, truth.poi_id,
        min_by(pois.poi_id, _fit.sample_hash(truth.user_id || ':' || pois.poi_id, 1)) as other
    from truth
    join pois on _fit.sample_hash(truth.user_id || ':' || pois.poi_id, 1)
        < _fit.sample_hash(truth.user_id || ':' || truth.poi_id, 1)
    anti join source_checkins as seen on truth.user_id = seen.user_id and pois.poi_id = seen.poi_id
    group by truth.user_id, truth.poi_id
    qualify row_number() over (partition by truth.user_id order by truth.poi_id) = 1
"""


@dataclass
class Trained:
    tables: dict
    truth: pd.DataFrame
    stand_ins: pd.DataFrame
    validation: str


def train(folder, rows, protocol):
    load(folder / "log.duckdb", rows).close()
    store = Store(folder / "log.duckdb", read_only=False, wait=0)
    with store.writing() as con, fitted_copy(con, protocol, {}, folder) as holdout:
        copy = holdout.con
        names = copy.sql("select schema_name, table_name from duckdb_tables() where database_name = current_database()")
        tables = {
            name: copy.sql(f"select columns(*)::varchar from {schema}.{name} order by all").df()
            for schema, name in names.fetchall()
        }
        return Trained(tables, copy.table("truth").df(), copy.sql(STAND_INS).df(), holdout.report.validation)


def pairs(rows):
    return set(rows[PAIR].itertuples(index=False, name=None))


@pytest.fixture(scope="module")
def rows():
    return random_rows(seed=6, users=180, places=80)


@pytest.fixture(scope="module")
def future(rows, tmp_path_factory):
    return train(tmp_path_factory.mktemp("future"), rows, "future")


@pytest.fixture(scope="module")
def paper(rows, tmp_path_factory):
    return train(tmp_path_factory.mktemp("paper"), rows, "paper")


def assert_same_tables(first, second):
    assert first.validation is not None
    assert pairs(first.truth) != pairs(second.truth)
    assert {"em_source_weights", "ranker_weights", "slot_similarity", "settings"} <= first.tables.keys()
    assert [name for name, table in first.tables.items() if not table.equals(second.tables[name])] == []


def test_future_trains_on_the_first_four_fifths_and_hides_later_first_visits(rows, future):
    ordered, kept = rows.checkins.sort_values("checked_in_at"), len(future.tables["checkins"])
    assert kept == pytest.approx(0.8 * len(ordered), abs=1)
    earlier, later = ordered[:kept], ordered[kept:]
    assert pairs(future.tables["checkins"]) == pairs(earlier)
    assert pairs(future.truth) == pairs(later[later.user_id.isin(earlier.user_id)]) - pairs(earlier)


def test_paper_hides_three_tenths_of_the_places_of_a_fifth_of_the_users(rows, paper):
    hidden, places = paper.truth.groupby("user_id").size(), rows.checkins.groupby("user_id").poi_id.nunique()
    assert len(hidden) / len(places) == pytest.approx(0.2, abs=0.06)
    assert (hidden - 0.3 * places[hidden.index]).abs().max() <= 0.5
    assert pairs(paper.tables["checkins"]) == pairs(rows.checkins) - pairs(paper.truth)


def test_other_places_after_the_cut_change_no_trained_table(rows, future, tmp_path):
    checkins = rows.checkins.sort_values("checked_in_at", ignore_index=True)
    later = checkins.index > len(future.tables["checkins"])
    checkins.loc[later, "poi_id"] = checkins.poi_id[later].to_numpy()[::-1]
    checkins.loc[later, "checked_in_at"] += pd.Timedelta(hours=31)
    assert_same_tables(future, train(tmp_path, replace(rows, checkins=checkins), "future"))


def test_other_hidden_places_and_times_change_no_trained_table(rows, paper, tmp_path):
    checkins = rows.checkins.merge(paper.stand_ins, how="left", on=PAIR)
    is_hidden = checkins.set_index(PAIR).index.isin(pairs(paper.truth))
    checkins.loc[is_hidden, "checked_in_at"] += pd.Timedelta(hours=31)
    checkins["poi_id"] = checkins.pop("other").fillna(checkins.poi_id)
    assert_same_tables(paper, train(tmp_path, replace(rows, checkins=checkins), "paper"))
