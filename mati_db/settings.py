"""Every setting of a fit, with its default and its range."""

import difflib
import zoneinfo
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from mati_db.errors import SettingsError

Share = Annotated[float, Field(ge=0, le=1)]
Protocol = Literal["future", "paper"]

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
PAPER_PRESET = {"alpha": 0.3, "beta": 0.4, "phi": 0.7, "psi_range": (0.4, 0.9)}


class Settings(BaseModel):
    """See docs/settings.md. alpha, beta, phi and psi_range are tuned where they are None."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    validation: Protocol = "future"
    preset: Literal["paper"] | None = None
    min_visitors: int = Field(default=3, ge=0, le=2**31 - 1)
    private_categories: tuple[str, ...] = ("Home (private)",)
    neighbours: int = Field(default=100, ge=0, le=100_000)
    candidates: int = Field(default=150, ge=1, le=100_000)
    alpha: Share | None = None
    beta: Share | None = None
    eta: Share = 0.05
    phi: Share | None = None
    psi_range: tuple[Share, Share] | None = None
    aspects: tuple[str, ...] = Field(default=("weekday", "hour"), min_length=1)
    slab_counts: dict[str, Annotated[int, Field(ge=1)]] = Field(default_factory=dict)
    slab_threshold: float | None = Field(default=None, ge=-1, le=1)
    similarity: Literal["cosine", "pearson"] = "cosine"
    sampling_rounds: int = Field(default=10, ge=1, le=100)
    min_samples: int = Field(default=2000, ge=1)
    min_support: int = Field(default=5, ge=1)
    rhythms: int = Field(default=12, ge=1, le=100)
    weekend_days: tuple[Annotated[int, Field(ge=1, le=7)], ...] = (6, 7)
    act_threshold: float = Field(default=0.15, ge=0)
    default_timezone: str | None = None
    seed: int = Field(default=0, ge=0, lt=2**62)
    threads: int | None = Field(default=None, ge=1, le=1024)
    memory_limit: str | None = Field(default=None, pattern=r"^\d+(\.\d+)? ?[KMGTkmgt]i?[Bb]$")
    shared_folder: Path | None = None

    @field_validator("aspects", "psi_range", "weekend_days", "private_categories", mode="before")
    @classmethod
    def _split_commas(cls, value: Any) -> Any:
        return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value

    @field_validator("weekend_days", mode="wrap")
    @classmethod
    def _number_days(cls, days: Any, check: Any) -> Any:
        numbers = {name: number for number, day in enumerate(DAYS, 1) for name in (day, day[:3])}
        days = cls._split_commas(days)
        return check([numbers.get(str(day).lower(), day) for day in days] if isinstance(days, list | tuple) else days)

    @field_validator("default_timezone")
    @classmethod
    def _known_zone(cls, zone: str | None) -> str | None:
        if zone is not None and zone not in zoneinfo.available_timezones():
            raise ValueError("use an IANA name such as America/New_York or UTC")
        return zone

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        fixed = self.fixed()
        if fixed.get("alpha", 0) + fixed.get("beta", 0) > 1 + 1e-9:
            raise ValueError("alpha and beta must add up to at most 1")
        if self.psi_range and self.psi_range[0] > self.psi_range[1]:
            raise ValueError("psi_range must run from low to high")
        if len(set(self.aspects)) < len(self.aspects):
            raise ValueError("aspects names an aspect twice")
        if stray := self.slab_counts.keys() - self.aspects:
            raise ValueError(f"slab_counts names {', '.join(sorted(stray))}, which is not in aspects")
        return self

    def fixed(self) -> dict[str, Any]:
        """Those of alpha, beta, phi and psi_range that the user or the preset has set."""
        own = {name: getattr(self, name) for name in PAPER_PRESET if getattr(self, name) is not None}
        return {**PAPER_PRESET, **own} if self.preset else own


class FitArguments(Settings):
    """What `fit` takes."""

    scheduler: Any = None


def parse_settings(values: Mapping[str, Any]) -> Settings:
    try:
        return Settings(**values)
    except ValidationError as error:
        raise SettingsError(explain_invalid(error, Settings)) from None


def lasting(earlier: Settings) -> dict[str, Any]:
    """What the next fit keeps unless told otherwise: the zone describes the data, and privacy never lapses."""
    usual = parse_settings({})
    kept = {
        "default_timezone": earlier.default_timezone,
        "min_visitors": max(earlier.min_visitors, usual.min_visitors),
        "private_categories": tuple(dict.fromkeys(usual.private_categories + earlier.private_categories)),
    }
    return {name: value for name, value in kept.items() if value != getattr(usual, name)}


def explain_invalid(error: ValidationError, model: type[BaseModel]) -> str:
    """Pydantic's findings as sentences. Values are left out, since one may hold a password."""
    sentences = []
    for problem in error.errors():
        name = ".".join(map(str, problem["loc"]))
        if problem["type"] == "extra_forbidden":
            known = difflib.get_close_matches(name, model.model_fields, 1)
            sentences.append(f"Unknown name {name}." + "".join(f" Did you mean {match}?" for match in known))
        else:
            sentences.append(f"{name or 'Settings'}: {problem['msg'].removeprefix('Value error, ')}.")
    return " ".join(sentences)
