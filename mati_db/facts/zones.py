"""Time zones: of a position, by name, and the default for check-ins that have no other."""

from mati_db.errors import SettingsError
from mati_db.store import Connection, run, scalar

UNZONED_SHARE = 0.05

# DuckDB reads each of these as one of its meanings, and often not the one meant.
_AMBIGUOUS = {
    "act": "Australia/Sydney or America/Rio_Branco",
    "art": "America/Argentina/Buenos_Aires or Africa/Cairo",
    "ast": "America/Halifax, America/Puerto_Rico or Asia/Riyadh",
    "bst": "Europe/London or Asia/Dhaka",
    "cst": "America/Chicago, Asia/Shanghai or America/Havana",
    "ect": "America/Guayaquil or Europe/Paris",
    "ist": "Asia/Kolkata, Europe/Dublin or Asia/Jerusalem",
    "nst": "America/St_Johns or Pacific/Auckland",
    "sst": "Asia/Singapore or Pacific/Pago_Pago",
}

_known: dict[str, str] = {}


def known_zones(con: Connection) -> dict[str, str]:
    """DuckDB's zones by lower-case name. Listing them is slow, and they do not change while a process runs."""
    if not _known:
        names = con.execute("select name from pg_timezone_names()").fetchall()
        _known.update({name.lower(): name for (name,) in names if name.lower() not in _AMBIGUOUS})
    return _known


def why_unknown(zone: str) -> str:
    if meanings := _AMBIGUOUS.get(zone.strip().lower()):
        return f"{zone} is ambiguous. Give {meanings}."
    return f"{zone} is unknown. Give UTC or an IANA name, such as Europe/Paris."


def zone_at(latitude: float, longitude: float) -> str:
    from tzfpy import get_tz

    return str(get_tz(longitude, latitude))


def apply_default_timezone(con: Connection, zone: str | None) -> int:
    """Set local_time where only the default zone can. Returns how many check-ins are left without one."""
    if zone is not None and zone.lower() not in known_zones(con):
        raise SettingsError(f"default_timezone {why_unknown(zone)}")
    dependent: int = scalar(con, "ingest/count_default_zone_checkins")
    if dependent:
        run(con, "ingest/apply_default_zone", zone=zone and known_zones(con)[zone.lower()])
    return dependent if zone is None else 0


def require_local_times(con: Connection, default_zone: str | None) -> None:
    """A few check-ins may go without their hour."""
    if (unzoned := apply_default_timezone(con, default_zone)) > UNZONED_SHARE * len(con.table("checkins")):
        raise SettingsError(
            f"{unzoned:,} check-ins have no local time: their places have neither coordinates nor a timezone. "
            "Load those, or fit with the setting default_timezone, as in --set default_timezone=America/New_York."
        )
