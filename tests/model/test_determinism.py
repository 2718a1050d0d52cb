import pandas as pd
import pytest
from reference.fitted import MODELS, Fitted


def every_list(fitted):
    """Each model's lists for everyone, with and without a visit time."""
    queries = pd.MultiIndex.from_product(
        [fitted.log.users, MODELS, [None, "2025-01-10 19:00"]], names=["user_id", "model", "visit_time"]
    ).to_frame(index=False)
    # A batch runs on this cursor. `sql` would set the threads of a connection of its own.
    fitted.db._cursor().execute(f"set threads = {fitted.settings['threads']}")
    return fitted.db.recommend_batch(queries).join(queries.model, on="query_id")


@pytest.fixture(scope="module")
def on_one_thread(tuned):
    return every_list(tuned)


def test_tied_scores_are_ordered_by_id(on_one_thread):
    following = on_one_thread.groupby("query_id")[["score", "poi_id"]].shift(-1)
    is_tied = on_one_thread.score == following.score
    assert set(on_one_thread.model[is_tied]) == set(MODELS)
    assert (on_one_thread.poi_id[is_tied] < following.poi_id[is_tied]).all()


@pytest.mark.parametrize(("threads", "shuffle"), [(2, False), (4, True)])
def test_lists_do_not_depend_on_threads_or_row_order(tuned, on_one_thread, tmp_path, threads, shuffle):
    again = Fitted(tmp_path, tuned.rows.shuffled() if shuffle else tuned.rows, threads=threads)
    pd.testing.assert_frame_equal(every_list(again), on_one_thread, check_exact=True)
