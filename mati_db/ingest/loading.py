"""One load: stage every source, and only then change the tables."""

from collections.abc import Sequence
from pathlib import Path

import duckdb

from mati_db.errors import InputError
from mati_db.ingest import forgetting, merging, sources, staging
from mati_db.ingest.edits import after_edits
from mati_db.ingest.fields import TABLES, Table
from mati_db.ingest.options import LoadOptions
from mati_db.ingest.report import LoadReport
from mati_db.ingest.sources import Source
from mati_db.progress import Stages
from mati_db.store import Connection, recorded_run, run, scalar
from mati_db.store.remote import redact


def load(
    con: Connection,
    table: str,
    source: Source | Sequence[Source],
    options: LoadOptions,
    workspace: Path,
    *,
    is_repeated: bool = False,
) -> LoadReport:
    """Add the sources to a table, all or none. `workspace` is a private folder for unpacked files.

    `is_repeated` marks a job's load, in which only what a source has changed can overrule another.
    """
    if table not in TABLES:
        raise InputError(f"There is no table {table} to load. --table takes {', '.join(TABLES)}.")
    if options.public and table != "pois":
        raise InputError("--public marks the places of a places file. Pass it with --table pois.")
    listed = sources.listed(source)
    if not listed:
        raise InputError("There is nothing to load. Name a file, a DataFrame or a SQLAlchemy URL.")
    report, stages = LoadReport(table), Stages()
    with after_edits(con), recorded_run(con, "load") as record:
        run(con, "ingest/staged")
        for each in stages.each("read", listed, len(listed)):
            try:
                grid = sources.open_source(con, TABLES[table], each, options, workspace)
                reading = scalar(con, "ingest/add_reading", run_id=record.id, source=grid.source, label=grid.name)
                staging.add_source(con, TABLES[table], grid, reading, options, report)
            except duckdb.OutOfMemoryException:
                raise
            except (duckdb.Error, MemoryError, UnicodeError) as error:
                raise _unreadable(each, error) from None
        with stages.stage("merge"):
            forgetting.skip_forgotten(con, report)
            run(con, "ingest/add_rejected_rows", run_id=record.id)
            merging.merge(con, record.id, report, is_repeated=is_repeated)
        run(con, "ingest/drop_scratch")
        for view in ("load_incoming", "load_zone_names", "load_located"):
            con.unregister(view)
        if report.rejected:
            report.notices.append("The table rejected_rows has the line and reason of each rejected row.")
        # No header or notice is recorded, since a row of data can pass for a header.
        record.details = {name: value for name, value in vars(report).items() if not isinstance(value, list)}
        record.details |= {"sources": [reading.source for reading in report.readings], "seconds": stages.seconds}
    return report


def stage_test_rows(con: Connection, source: Source | Sequence[Source], workspace: Path) -> None:
    """Read visits into load_staged, and store nothing. They need no time, and one with no zone is local."""
    table = Table("checkins", ("user_id", "poi_id"), ("checked_in_at", "time_of_day", "utc_offset_minutes"))
    run(con, "ingest/staged")
    for number, each in enumerate(sources.listed(source)):
        options = LoadOptions(timezone="local")
        try:
            staging.add_source(
                con,
                table,
                sources.open_source(con, table, each, options, workspace),
                number,
                options,
                LoadReport("test"),
            )
        except (duckdb.Error, MemoryError, UnicodeError) as error:
            raise _unreadable(each, error) from None
    run(con, "ingest/follow_merges")


def _unreadable(source: object, error: Exception) -> BaseException:
    name = redact(str(source)) if isinstance(source, str | Path) else "The DataFrame"
    if isinstance(error, MemoryError):
        return InputError(f"{name} does not fit in memory. Split it, or save it as Parquet.")
    # Reading a damaged file raises the same error as filling the disk with spilled rows.
    if "Could not write" in str(error):
        return error
    return InputError(f"{name} is truncated, damaged or of a type that cannot be read: {str(error).splitlines()[0]}")
