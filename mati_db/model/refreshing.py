"""Rescores some users under the fitted parameters. Nothing that other users' scores depend on changes."""

from mati_db.model.batches import Runner, score_users
from mati_db.progress import Stages
from mati_db.store import Connection, Pipeline


def refresh(con: Connection, since: int, runner: Runner) -> dict[str, float]:
    """Profile and score the users with a check-in loaded after run `since`. Returns the seconds by stage."""
    stages, pipeline = Stages(), Pipeline(con, since=since, slab_count=len(con.table("slabs")))
    with stages.stage("counts"):
        pipeline.remake("fit/profiles")
    score_users(pipeline, con.table("profiled_users").df(), runner, stages)
    return stages.seconds
