"""Why a typed time or time zone is refused. The words never repeat what was typed."""

from dataclasses import dataclass
from datetime import datetime, tzinfo

from bot.games.errors import Refusal
from bot.text import Text, msg, one_of, plural

# What is typed is English in every language, so examples are gaps that no translation changes.
_DELAY, _WEEKDAY, _DATE = "`in 30 minutes`", "`friday 19:00`", "`2027-01-08 19:00`"


class UnreadableTime(Refusal):
    template = msg(
        "That is not a time that I can read; try {examples}.",
        examples=one_of((_DELAY, _WEEKDAY, _DATE)),
    )


@dataclass(eq=False)
class AmbiguousTime(Refusal):
    readings: tuple[datetime, ...]
    """One to five, all ahead, the earliest first, and each in the zone that it was read in."""
    weekly: bool = False
    zone: tzinfo | None = None
    """The zone that was typed with the time, or the first of those that its name may mean."""

    @property
    def words(self) -> Text:
        readings = one_of(f"`{self._as_typed(reading)}`" for reading in self.readings)
        # Translators: {readings} is several times to type.
        return msg("That can be read in more than one way; write {readings}.", readings=readings)

    def _as_typed(self, reading: datetime) -> str:
        typed = f"{reading:%Y-%m-%d %H:%M}" + "am" * (reading.hour in (10, 11))
        return typed + f" {reading.tzinfo}" * bool(self.zone) + " weekly" * self.weekly


class NoTimeOfDay(Refusal):
    template = msg("That names only a day; add a time, as in {example}.", example=_WEEKDAY)


class NoSuchDate(Refusal):
    template = msg(
        "The calendar has no such day; check it, and write it as in {example}.", example=_DATE
    )


@dataclass(eq=False)
class ClocksChange(Refusal):
    zone: str
    template = msg(
        "The clocks in {zone} change then, and skip or repeat that time; choose another hour."
    )


@dataclass(eq=False)
class TimeHasPassed(Refusal):
    zone: str
    clock: str
    """The date and time there now."""
    # Translators: {clock} is a date and a time.
    template = msg("That time has passed, as it is {clock} in {zone}; choose a later one.")


@dataclass(eq=False)
class TooFarAhead(Refusal):
    count: int
    template = plural(
        "That is too far ahead; choose a time within {count} day.",
        "That is too far ahead; choose a time within {count} days.",
    )


@dataclass(eq=False)
class UnknownZone(Refusal):
    near: tuple[str, ...] = ()
    """The zones that may have been meant."""

    @property
    def words(self) -> Text:
        zones = one_of(f"`{name}`" for name in self.near or ("Europe/Kyiv", "New York", "UTC+2"))
        # Translators: {zones} is several time zones.
        return msg("I cannot tell which time zone that is; try one such as {zones}.", zones=zones)
