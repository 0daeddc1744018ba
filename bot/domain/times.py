"""Reading when something starts, as people type it: a delay, or a day and a time of day.

The libraries for this guess, where a wrong guess starts an event at the wrong time: they take
``1h30`` for half past one, and ``01/02`` for January.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from bot.domain import time_errors as errors
from bot.domain.days import day_of
from bot.domain.time_zones import read_offset
from bot.games.errors import Unreadable
from bot.games.notation import tidy

MOST_DAYS_AHEAD = 90

_MINUTE = timedelta(minutes=1)
_SECONDS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86_400),
    **dict.fromkeys(("w", "week", "weeks"), 604_800),
}
_AMOUNTS = {"half an": "0.5", "an": "1", "a": "1", "one": "1", "two": "2", "three": "3"}
_AMOUNTS |= {"five": "5", "ten": "10", "fifteen": "15", "twenty": "20", "thirty": "30"}
_DAYS_AWAY = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1, "tmr": 1, "tmrw": 1}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)

_SPAN = r"(\d+(?:[.,]\d+)?) ?([a-z]+)"
_CLOCK = re.compile(r"(\d{1,2})(?:[:.h](\d\d)(?::00)?)? ?(?:h|([ap])\.? ?m?)?")
_DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<day>\d\d?)(?:st|nd|rd|th)? ?(?P<name>[a-z]{3,})(?: (?P<year>\d{4}))?",
    r"(?P<name>[a-z]{3,}) ?(?P<day>\d\d?)(?:st|nd|rd|th)?(?: (?P<year>\d{4}))?",
    r"(?P<day>\d\d?)[-/.](?P<either>\d\d?)(?:[-/.](?P<year>\d{4}|\d\d))?",
)


def read_start(text: str, now: datetime, zone: tzinfo) -> datetime:
    """In UTC, and never before ``now``. A time, a weekday or a date alone means its next one."""
    try:
        plain = tidy(text, "time").rstrip(".! ")
    except Unreadable:
        raise errors.UnreadableTime from None
    now = now.astimezone(UTC)
    seconds = _delay(plain, now)
    if seconds is None:
        seconds = (_moment(plain, now, zone) - now).total_seconds()
    if seconds <= -_MINUTE.total_seconds():
        raise errors.TimeHasPassed(str(zone), f"{now.astimezone(zone):%Y-%m-%d %H:%M}")
    if seconds > MOST_DAYS_AHEAD * _SECONDS["day"]:
        raise errors.TooFarAhead(MOST_DAYS_AHEAD)
    return now + timedelta(seconds=max(seconds, 0))


def _delay(plain: str, now: datetime) -> float | None:
    """In seconds."""
    if plain == "now":
        return 0
    if stamp := re.fullmatch(r"<t:(\d+)(?::[a-z])?>", plain):
        return int(stamp[1]) - now.timestamp()
    if re.fullmatch(r"\d\d?", plain):
        if 0 < int(plain) < 24:
            raise errors.AmbiguousTime((f"in {int(plain)} minutes", f"{int(plain):02}:00"))
        return int(plain) * 60
    # In much of Europe 19h30 is a time of day, though nobody starts at 1h30.
    hours = re.fullmatch(r"(\d\d?)h([0-5]\d)?", plain)
    if hours and (7 if hours[2] else 13) <= int(hours[1]) < 24:
        raise errors.AmbiguousTime((f"in {plain}", f"{int(hours[1]):02}:{hours[2] or '00'}"))

    spans = re.sub(r"^in |^\+ ?| from now$", "", plain)
    if spans != plain:
        spans = re.sub(r"^(\d+):([0-5]\d)$", r"\1h\2", spans)
        spans = re.sub(r"^(\d{1,3})$", r"\1m", spans)
    spans = re.sub(rf"\b({'|'.join(_AMOUNTS)})\b", lambda word: _AMOUNTS[word[1]], spans)
    spans = re.sub(r"(\d ?(?:h|hrs?|hours?) ?[0-5]?\d)$", r"\1m", spans)
    spans = re.sub(r",? and |, ", " ", spans)
    found = re.findall(_SPAN, spans)
    if not found or re.sub(_SPAN, "", spans).strip() or any(u not in _SECONDS for _, u in found):
        return None
    return sum(float(amount.replace(",", ".")) * _SECONDS[unit] for amount, unit in found)


def _moment(plain: str, now: datetime, zone: tzinfo) -> datetime:
    if (named := re.fullmatch(r"(.+?) ?((?:utc|gmt).*)", plain)) and (own := read_offset(named[2])):
        plain, zone = named[1], own
    plain = re.sub(r"(?<=\d)t(?=\d)|[,@]|\.(?= |$)|\b(?:at|on|the|of|this)\b", " ", plain)
    words, today = plain.split(), day_of(now, zone)
    for day, clock in _splits(words):
        if (reading := _clock(clock, day)) and (days := _days(day, today)):
            return _first_ahead(days, _time_of_day(*reading, tonight=day == "tonight"), now, zone)
    if words and _days(" ".join(words), today):
        raise errors.NoTimeOfDay
    raise errors.UnreadableTime


def _splits(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each way to take the words as a day and a time of day, which may come first."""
    halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words))]
    yield from halves
    yield from ((day, clock) for clock, day in halves)


def _clock(text: str, day: str) -> tuple[int, int | None, str | None] | None:
    """The hour, and if given the minute and ``a`` or ``p``."""
    if text in ("noon", "midday"):
        return 12, 0, "p"
    if text == "midnight":
        return 24, 0, None
    if not re.search(r"\d", day):  # Beside a date, four digits are its year.
        text = re.sub(r"^(\d\d?)(\d\d)(?= ?[ap]|$)", r"\1:\2", text)
    if not (found := _CLOCK.fullmatch(text)):
        return None
    hour, minute = int(found[1]), int(found[2]) if found[2] else None
    if (hour, minute or 0) > (24, 0) or (minute or 0) > 59 or (found[3] == "a" and hour > 12):
        return None
    return hour, minute, found[3]


def _time_of_day(hour: int, minute: int | None, half: str | None, *, tonight: bool) -> timedelta:
    """Since the day began. With minutes and no am or pm, the clock has 24 hours."""
    if tonight and half != "p" and (half == "a" or hour in (0, 12)):
        hour = 24 + hour % 12
    elif hour <= 12 and (half or tonight):
        hour = hour % 12 + (0 if half == "a" else 12)
    elif minute is None and 1 <= hour <= 11:
        raise errors.AmbiguousTime((f"{hour}am", f"{hour}pm"))
    return timedelta(hours=hour, minutes=minute or 0)


def _days(text: str, today: date) -> list[date]:
    """The days that the text may mean, earliest first, or none if it names no day."""
    if not text:
        return [today, today + timedelta(days=1)]
    if text in _DAYS_AWAY:
        return [today + timedelta(days=_DAYS_AWAY[text])]
    first, _, rest = text.removeprefix("next ").partition(" ")
    weekday = _position(first, _WEEKDAYS)
    if weekday is None:
        return _dates(text, today)
    if rest:
        dates = _dates(rest, today)
        if dates and dates[0].weekday() != weekday:
            raise errors.NoSuchDate
        return dates
    away = (weekday - today.weekday()) % 7
    if text.startswith("next "):
        away = away or 7
    return [today + timedelta(days=away), today + timedelta(days=away + 7)]


def _dates(text: str, today: date) -> list[date]:
    """One date or none. Without a year it is the nearest, so that last week's is in the past."""
    found = next(filter(None, (re.fullmatch(pattern, text) for pattern in _DATES)), None)
    if not found:
        return []
    parts = found.groupdict()
    day = int(parts["day"])
    if "name" in parts:
        if (position := _position(parts["name"], _MONTHS)) is None:
            return []
        readings = {(position + 1, day)}
    elif "either" in parts:
        readings = {(int(parts["either"]), day), (day, int(parts["either"]))}
    else:
        readings = {(int(parts["month"]), day)}
    years = [today.year - 1, today.year, today.year + 1]
    if parts["year"]:
        years = [int(parts["year"]) + (2000 if len(parts["year"]) == 2 else 0)]
    dates = sorted(filter(None, (_nearest(years, *reading, today) for reading in readings)))
    if not dates:
        raise errors.NoSuchDate
    if len(dates) > 1:
        raise errors.AmbiguousTime(tuple(f"{d.day} {_MONTHS[d.month - 1].title()}" for d in dates))
    return dates


def _nearest(years: list[int], month: int, day: int, today: date) -> date | None:
    dates = []
    for year in years:
        with suppress(ValueError):
            dates.append(date(year, month, day))
    return min(dates, key=lambda each: abs(each - today), default=None)


def _position(word: str, names: tuple[str, ...]) -> int | None:
    """Of the name that the word shortens to three letters or more."""
    return next(
        (i for i, name in enumerate(names) if len(word) > 2 and name.startswith(word)), None
    )


def _first_ahead(days: list[date], clock: timedelta, now: datetime, zone: tzinfo) -> datetime:
    """On the first of the days on which that time has not passed, or else on the last."""
    if days[0].year > now.year + 1:  # The last days of the calendar would overflow below.
        raise errors.TooFarAhead(MOST_DAYS_AHEAD)
    for day in days:
        local = datetime.combine(day, time(), zone) + clock
        ahead = max(local - now, local.replace(fold=1) - now) > -_MINUTE
        if ahead and local.utcoffset() != local.replace(fold=1).utcoffset():
            raise errors.ClocksChange(str(zone))
        if ahead:
            break
    return local
