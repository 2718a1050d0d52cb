"""The tables that hold users' data, settings and run records. A fit makes all the others."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

INSTANT = sa.DateTime(timezone=True)


def table(name: str, comment: str, *columns: sa.Column[Any]) -> None:
    op.create_table(name, *columns)
    op.execute(sa.text(f"comment on table {name} is '{comment}'"))


def required(name: str, kind: Any = sa.Text) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def upgrade() -> None:
    table(
        "checkins",
        "One row per user, place and instant. local_time is the wall clock at the place.",
        required("user_id"),
        required("poi_id"),
        required("checked_in_at", INSTANT),
        sa.Column("local_time", sa.DateTime),
        sa.Column("utc_offset_minutes", sa.SmallInteger),
        required("run_id", sa.Integer),
    )
    table(
        "pois",
        "One row per place that any load has named.",
        required("poi_id"),
        sa.Column("name", sa.Text),
        sa.Column("category", sa.Text),
        sa.Column("latitude", sa.Double),
        sa.Column("longitude", sa.Double),
        sa.Column("timezone", sa.Text),
        required("is_active", sa.Boolean),
    )
    table("friendships", "One row per friendship and direction.", required("user_id"), required("friend_id"))
    table(
        "base_scores",
        "One row per user and place scored by an outside recommender.",
        required("user_id"),
        required("poi_id"),
        required("score", sa.Double),
    )
    table(
        "rejected_rows",
        "One row per input row that a load refused.",
        required("run_id", sa.Integer),
        required("file"),
        sa.Column("line", sa.BigInteger),
        required("reason"),
        sa.Column("content", sa.Text),
    )
    table(
        "settings",
        "One row per setting of the last fit. origin is default, set, preset, tuned or prior.",
        required("name"),
        sa.Column("value", sa.Text),
        required("origin"),
    )
    table(
        "runs",
        "One row per load, fit or other change, with its counts and timings.",
        required("run_id", sa.Integer),
        required("kind"),
        required("started_at", INSTANT),
        required("seconds", sa.Double),
        required("details", sa.JSON),
    )
    table(
        "evaluations",
        "One row per evaluation run, model, user segment, metric and list length.",
        required("run_id", sa.Integer),
        required("protocol"),
        required("model"),
        required("segment"),
        required("users", sa.Integer),
        required("metric"),
        required("n", sa.Integer),
        required("value", sa.Double),
        sa.Column("vs_usg", sa.Double),
        sa.Column("vs_usg_low", sa.Double),
        sa.Column("vs_usg_high", sa.Double),
    )
