"""Bounds on input, well above real use, so that a runaway file is refused before it fills memory or disk."""

from mati_db.errors import InputError

LINE_BYTES = 2_000_000
COLUMNS = 1_000
UNPACKED_BYTES = 2 * 2**30
PARQUET_ROWS = 500_000_000
SHEET_CELLS = 50_000_000
BROKEN_SHARE = 0.05
# Check-in logs shrink about tenfold. Small files may shrink by any factor.
EXPANSION = 200
ALWAYS_UNPACKED_BYTES = 64 * 2**20


def check_columns(name: str, count: int) -> None:
    if count > COLUMNS:
        raise InputError(f"{name} has {count:,} columns, and the limit is {COLUMNS:,}. Keep only those to be loaded.")


def check_size(name: str, unpacked: int, packed: int) -> None:
    if unpacked > UNPACKED_BYTES:
        raise InputError(
            f"{name} holds more than the limit of {UNPACKED_BYTES / 2**30:g} GiB. Split it, or save it as Parquet."
        )
    if unpacked > max(ALWAYS_UNPACKED_BYTES, EXPANSION * packed):
        raise InputError(f"{name} unpacks to more than the limit of {EXPANSION} times its size. Unpack it first.")
