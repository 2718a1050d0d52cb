"""Keeps `pois`, and the local times that follow from it, equal to what is stated of each place."""

from typing import NamedTuple

import pandas as pd

from mati_db.facts import opening
from mati_db.facts.zones import known_zones, zone_at
from mati_db.store import Connection, run, scalar


class Settled(NamedTuple):
    added: int
    updated: int
    retimed: int


def derive(con: Connection) -> None:
    """Fill load_changes with what is stated of the places in load_named."""
    run(con, "ingest/places")
    located = pd.DataFrame(run(con, "ingest/unlocated_positions").fetchnumpy())
    zones = list(map(zone_at, located["latitude"].tolist(), located["longitude"].tolist()))
    usable = {zone: known_zones(con).get(zone.lower()) for zone in set(zones)}
    located["timezone"] = pd.Series([usable[zone] for zone in zones], dtype=object)
    run(con, "ingest/place_changes", load_located=located)


def settle(con: Connection, *, retime_all: bool = False) -> Settled:
    """Bring the places in load_named up to date. `retime_all` is for check-ins that may be in another zone's time."""
    derive(con)
    updated = scalar(con, "ingest/update_pois")
    retimed = scalar(con, "ingest/retime_checkins", everywhere=retime_all) if updated or retime_all else 0
    if retimed:
        run(con, "admin/corrections/mark_stale", cause="local times changed")
    if retimed or retime_all:
        run(con, "ingest/drop_coinciding_checkins")
    added = scalar(con, "ingest/add_pois")
    opening.read_new_rules(con)
    return Settled(added, updated, retimed)
