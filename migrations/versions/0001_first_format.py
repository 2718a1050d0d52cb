"""The tables that hold users' data, settings and run records. A fit makes all the others."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

INSTANT = sa.DateTime(timezone=True)


def table(name: str, comment: str, *columns: sa.Column[Any]) -> None:
    schema, _, bare_name = name.rpartition(".")
    op.create_table(bare_name, *columns, schema=schema or None)
    op.execute(sa.text(f"comment on table {name} is '{comment}'"))


def required(name: str, kind: Any = sa.Text) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def place_facts() -> list[sa.Column[Any]]:
    return [
        required("poi_id"),
        sa.Column("name", sa.Text),
        sa.Column("category", sa.Text),
        sa.Column("latitude", sa.Double),
        sa.Column("longitude", sa.Double),
        sa.Column("timezone", sa.Text),
    ]


def create_private_tables() -> None:
    op.execute("create schema _data")
    table(
        "_data.listings",
        "One row per place in a places file, with the facts that such files have stated.",
        *place_facts(),
        sa.Column("is_active", sa.Boolean),
    )
    table(
        "_data.sightings",
        "One row per place and set of facts that check-ins have stated for it, with how many did and when last.",
        *place_facts(),
        sa.Column("is_active", sa.Boolean),
        required("checkins", sa.BigInteger),
        required("last_day", sa.Date),
    )
    table(
        "_data.forgotten",
        "One row per time that a person was forgotten. digest is the SHA-256 of the salt and their id.",
        required("salt"),
        required("digest"),
        required("forgotten_at", INSTANT),
    )


def upgrade() -> None:
    op.execute("comment on table mati_format is 'One row: the version of the stored format.'")
    create_private_tables()
    table(
        "checkins",
        "One row per user, place and instant. local_time is the wall clock at the place. "
        "is_wall_clock marks a row whose source stated that, so that checked_in_at follows from it.",
        required("user_id"),
        required("poi_id"),
        required("checked_in_at", INSTANT),
        sa.Column("local_time", sa.DateTime),
        sa.Column("utc_offset_minutes", sa.SmallInteger),
        required("run_id", sa.Integer),
        sa.Column("is_wall_clock", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    table("pois", "One row per place that any load has named.", *place_facts(), required("is_active", sa.Boolean))
    op.create_index("pois_id", "pois", ["poi_id"])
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
        "One row per evaluation run, model, segment of users and list length.",
        required("run_id", sa.Integer),
        *map(required, ("protocol", "model", "segment")),
        *(required(name, sa.Integer) for name in ("n", "users")),
        *(required(name, sa.Double) for name in ("precision", "recall", "f1", "ndcg", "failure_rate", "coverage")),
        *(required(f"{metric}_vs_usg{end}", sa.Double) for metric in ("f1", "ndcg") for end in ("", "_low", "_high")),
        sa.Column("time_lift", sa.Double),
    )
