"""What a load or a fit did."""

from dataclasses import dataclass, field


@dataclass
class Reading:
    """How one source was understood. `columns` maps our names to the source's, and `unload` takes `stored_as`."""

    source: str
    columns: dict[str, str]
    timezone: str | None
    stored_as: str


@dataclass
class LoadReport:
    """Every row read is added, repeated, rejected or skipped, or in a places file may update a place.

    `skipped` counts forgotten people's rows, expired check-ins and friendships with oneself. `updated` counts known
    places whose facts changed, and `retimed` the earlier check-ins whose times followed.
    """

    table: str
    read: int = 0
    added: int = 0
    repeated: int = 0
    rejected: int = 0
    skipped: int = 0
    updated: int = 0
    retimed: int = 0
    readings: list[Reading] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def columns(self) -> dict[str, str]:
        """What each column of the first source was taken to be."""
        return self.readings[0].columns

    @property
    def timezone(self) -> str | None:
        """How the first source's times were read."""
        return self.readings[0].timezone

    def __str__(self) -> str:
        counts = [f"{getattr(self, name):,} {name}" for name in ("read", "added", "repeated", "rejected")]
        optional = {"skipped": self.skipped, "places updated": self.updated, "check-ins retimed": self.retimed}
        counts += [f"{count:,} {name}" for name, count in optional.items() if count]
        lines = [f"{self.table}: {', '.join(counts)}"]
        for reading in self.readings:
            columns = ", ".join(f"{ours} = {theirs}" for ours, theirs in reading.columns.items())
            lines.append(f"  {reading.source}: {columns}")
            if reading.timezone:
                lines.append(f"    time zone: {reading.timezone}")
        return "\n".join([*lines, *(f"  {notice}" for notice in self.notices)])


@dataclass(frozen=True)
class FitReport:
    """What a fit read, chose and took. `validation_f1` is mati_plus's F1@5 on the visits that taught it."""

    checkins: int
    users: int
    places: int
    slabs: int
    validation: str | None
    validation_users: int
    validation_f1: float | None
    alpha: float
    beta: float
    phi: float
    psi_range: tuple[float, float] | None
    seconds: dict[str, float]
    notices: list[str]

    def __str__(self) -> str:
        gate = "{:g}–{:g}".format(*self.psi_range) if self.psi_range else "empty"
        return (
            f"Fitted {self.checkins:,} check-ins of {self.users:,} users at {self.places:,} places "
            f"in {sum(self.seconds.values()):.1f} s, with {self.slabs} slabs.\n"
            f"alpha {self.alpha:g}, beta {self.beta:g}, phi {self.phi:g}, psi_range {gate}."
        )
