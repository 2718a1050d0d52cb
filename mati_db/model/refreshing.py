"""Rescores some users under the fitted parameters. Nothing that other users' scores depend on changes."""

from mati_db.model.batches import Runner, score_changed_users
from mati_db.model.stages import profile_users
from mati_db.model.tables import build
from mati_db.progress import Stages
from mati_db.store import Connection


def refresh(con: Connection, since: int, runner: Runner) -> dict[str, float]:
    """Profile and score the users with a check-in loaded after run `since`. Returns the seconds by stage."""
    stages = Stages()
    with stages.stage("counts"):
        profile_users(con, since)
        build(con, "counts/friends")
    score_changed_users(con, runner, stages)
    return stages.seconds


def rescore(con: Connection, runner: Runner) -> None:
    """Score the users in changed_users from the profiles that they have."""
    if len(con.table("changed_users")):
        score_changed_users(con, runner, Stages())
