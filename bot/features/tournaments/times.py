"""Reading when something starts, as people type it: a delay, or a day and a time of day.

The libraries for this guess, where a wrong guess starts a tournament at a wrong time: they take
``1h30`` for half past one, and ``01/02`` for January.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from bot.features.servers import time_errors as errors
from bot.features.servers.days import day_of
from bot.features.servers.time_zones import zones_called
from bot.games.errors import Refusal, Unreadable
from bot.games.notation import fold, unpunctuated

MOST_DAYS_AHEAD = 90

_MOST_READINGS = 5
_MINUTE, _DAY = timedelta(minutes=1), timedelta(days=1)
_SECONDS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86_400),
    **dict.fromkeys(("w", "week", "weeks"), 604_800),
}
_DAYS_AWAY = {"yesterday": -1, "today": 0, "tomorrow": 1, "tmr": 1, "tmrw": 1}
_DAYS_AWAY |= {"day after tomorrow": 2}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)

_SPAN = r"(\d+(?:\.\d+|,\d\d?)?) ?([a-z]+)"
_CLOCK = re.compile(r"(\d\d?)(?:(?:[:.]| ?h ?)(\d\d)(?::00)?)? ?(?:h|hrs?|hours|([ap])\.? ?m?)?")
_WEEKLY = r"\b(?:weekly|(?:every|each) week)\b|\b(?:every|each) (?=mon|tue|wed|thu|fri|sat|sun)"
_PART_OF_DAY = r"\b(?:in |at )?(morning|afternoon|evening|night)s?\b"
# In much of Europe 19h30 is a time of day, though nobody starts at 1h30.
_ALSO_A_CLOCK = (
    r"0?[1-9]\d*|00\d\d|\d{4} ?h\w*"
    r"|(0\d|1[3-9]|2[0-3]) ?(h|hrs?)"
    r"|([7-9]|\d\d)( ?h ?\d\d|\.\d\d ?(h|hrs?))"
)
_TIDYING = (
    (r"(\dt[\d:]+|:\d\d:00)(?:\.0+)?(?=[+-])", r"\1 utc"),
    (r"(?<=\d)t(1[01]:\d\d)(?::00)?", r" \1am"),
    (r"(?<=\d)t(?=\d)|[,@()]|\.(?= |$)|\b(?:at|on|the|of|this)\b", " "),
    (r"(?<=[\dm])(?=\+|utc|gmt|z$)|(?<=\d[ap]m)(?=[a-z])", " "),
    (r"(?<!utc)(?<!gmt) (?=-0\d:?\d\d$)", " utc"),
    (r"\btoni(?:ght|te)\b", "today night"),
    (r" +", " "),
)
_DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<day>\d\d?)(?:st|nd|rd|th)? ?(?P<name>[a-z]{3,})(?: (?P<year>\d{4}))?",
    r"(?P<name>[a-z]{3,}) ?(?P<day>\d\d?)(?:st|nd|rd|th)?(?: (?P<year>\d{4}))?",
    r"(?P<day>\d\d?)[-/.](?P<either>\d\d?)(?:[-/.](?P<year>\d{4}|\d\d))?",
)

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = {word: n for n, word in enumerate(f"{_UNITS}|{_TEENS}".split("|"), 1)}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS.split("|"), 2)}
_FROM_TEN = rf"(?:{_TENS})(?:[ -](?:{_UNITS})\b)?|{_TEENS}"
_SPELT = rf"\b({_FROM_TEN}|{_UNITS})(?:[ -]({_FROM_TEN}))?(?=\b|[ap]m\b)"

_PHRASES = (
    (r"\bhalf (?:an )?hour\b", "30 minutes"),
    (r"\b(?:a )?quarter (?:of an )?hour\b", "15 minutes"),
    (r"\ban? (?=second|min|hour|day|week)", "1 "),
    (r"\b(\d+)( [a-z]+)? and a half\b", r"\1.5\2"),
    (r"\bhalf past\b", "30 past"),
    (r"\b(?:a )?quarter past\b", "15 past"),
    (r"\b([1-5]\d) past (\d\d?)", r"\2:\1"),
    (r" ?\bo['’ ]?clock\b", ":00"),
)

Reading = datetime | Refusal
"""A moment that the text may mean, or why nothing can start at it."""


@dataclass(frozen=True)
class Schedule:
    at: datetime
    """In UTC."""
    weekly: bool = False
    zone: tzinfo | None = None
    """The zone that was typed with the time."""


def read_schedule(text: str, now: datetime, zone: tzinfo) -> Schedule:
    """Never before ``now``. A time, a weekday or a date alone means its next one."""
    try:
        plain = _in_digits(fold(text, "time"))
    except Unreadable:
        raise errors.UnreadableTime from None
    now = now.astimezone(UTC)
    plain, repeats = re.subn(_WEEKLY, "", re.sub(r"\b([a-z]{3,}day)s\b", r"weekly \1", plain))
    _refuse_dotted_date(plain, day_of(now, zone))
    readings, zones = _readings(unpunctuated(plain).strip(" ,"), now, zone)
    ahead = {each.astimezone(UTC): each for each in readings[::-1] if isinstance(each, datetime)}
    if not ahead:
        raise next(each for each in readings if isinstance(each, Refusal))
    if len(ahead) > _MOST_READINGS:
        raise errors.UnknownZone(tuple(map(str, zones[:_MOST_READINGS])))
    typed = zones[0] if zones else None
    # A reading that is refused may be the one that was meant, so the other is still asked about.
    if len(ahead) > 1 or any(isinstance(each, Refusal) for each in readings):
        raise errors.AmbiguousTime(tuple(ahead[at] for at in sorted(ahead)), bool(repeats), typed)
    return Schedule(min(ahead), bool(repeats), typed)


def _refuse_dotted_date(plain: str, today: date) -> None:
    """``23.12.`` is a day, and so is ``23.12`` in the months around it."""
    found = re.fullmatch(r"(?:([a-z]+)[.,]* )?(\d\d?)\.(0[1-9]|1[0-2])(\.?)", plain.strip())
    if not found or (found[1] and _position(found[1], _WEEKDAYS) is None):
        return
    day = _nearest(
        [today.year - 1, today.year, today.year + 1], int(found[3]), int(found[2]), today
    )
    if day and (found[4] or abs((day - today).days) <= MOST_DAYS_AHEAD):
        raise errors.NoTimeOfDay


def _readings(plain: str, now: datetime, zone: tzinfo) -> tuple[list[Reading], list[tzinfo]]:
    """With the zones that the text names."""
    seconds = _delay(plain, now)
    if seconds is not None:
        clock = _moments(_words(plain), now, zone) if re.fullmatch(_ALSO_A_CLOCK, plain) else []
        if clock and re.fullmatch(r"\d{4} ?h\w*", plain):
            return clock, []
        return [_after(seconds, now, zone), *clock], []
    for words, zones in _with_zones(_words(plain)):
        if found := [moment for each in zones or [zone] for moment in _moments(words, now, each)]:
            return found, zones
    raise errors.UnreadableTime


def _after(seconds: float, now: datetime, zone: tzinfo) -> Reading:
    if seconds <= -_MINUTE.total_seconds():
        return errors.TimeHasPassed(str(zone), f"{now.astimezone(zone):%Y-%m-%d %H:%M}")
    if seconds > MOST_DAYS_AHEAD * _SECONDS["day"]:
        return errors.TooFarAhead(MOST_DAYS_AHEAD)
    return (now + timedelta(seconds=max(seconds, 0))).astimezone(zone)


def _delay(plain: str, now: datetime) -> float | None:
    """In seconds."""
    if plain == "now":
        return 0
    if stamp := re.fullmatch(r"<t:(\d+)(?::[a-z])?>", plain):
        return int(stamp[1]) - now.timestamp()
    spans = re.sub(r"^in |^\+ ?| from now$", "", plain)
    if spans != plain:
        spans = re.sub(r"^(\d+):([0-5]\d)$", r"\1h\2", spans)
    spans = re.sub(r"(^\d{1,3}|\d ?(?:h|hrs?|hours?) ?[0-5]?\d)$", r"\1m", spans)
    spans = re.sub(r",? and |, ", " ", spans)
    found = re.findall(_SPAN, spans)
    if not found or re.sub(_SPAN, "", spans).strip() or any(u not in _SECONDS for _, u in found):
        return None
    return sum(float(amount.replace(",", ".")) * _SECONDS[unit] for amount, unit in found)


def _words(plain: str) -> list[str]:
    for pattern, tidied in _TIDYING:
        plain = re.sub(pattern, tidied, plain)
    return plain.split()


def _with_zones(words: list[str]) -> Iterator[tuple[list[str], list[tzinfo]]]:
    """The words as they are, then without each run of them that names a zone, the longest first."""
    yield words, []
    for length in range(6, 0, -1):
        for start in range(len(words) - length + 1):
            name = " ".join(words[start : start + length])
            # In "7pm - 9" the dash is no offset's sign.
            if not name.startswith("-") and (zones := zones_called(name.removeprefix("in "))):
                yield words[:start] + words[start + length :], zones


def _moments(words: list[str], now: datetime, zone: tzinfo) -> list[Reading]:
    """None if the words are no day and time."""
    text, today = " ".join(words), day_of(now, zone)
    part = found[1] if (found := re.search(_PART_OF_DAY, text)) else None
    words = re.sub(_PART_OF_DAY, "", text, count=1).split()
    for day, clock in _splits(words):
        if (times := _times_of_day(clock, day, part)) and (meanings := _days(day, today)):
            if part == "night" and day in ("", "today") and now.astimezone(zone).hour < 6:
                meanings = [[today - _DAY, *meanings[0]]]  # Last night is not over.
            return [_first_ahead(days, each, now, zone) for days in meanings for each in times]
    if words and _days(" ".join(words), today):
        raise errors.NoTimeOfDay
    return []


def _splits(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each way to take the words as a day and a time of day, which may come first."""
    halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words))]
    yield from halves
    yield from ((day, clock) for clock, day in halves)


def _times_of_day(text: str, day: str, part: str | None) -> list[timedelta]:
    """Each that the text may mean, since the day began. A night runs on into the next day."""
    if text in ("noon", "midday", "12 noon", "midnight", "12 midnight"):
        return [timedelta(hours=24 if "night" in text else 12)]
    if not re.search(r"\d", day):  # Beside a date, four digits are its year.
        text = re.sub(r"^(\d\d?)(\d\d)(?= ?[aph]|$)", r"\1:\2", text)
    if not (found := _CLOCK.fullmatch(text)):
        return []
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if (hour, minute) > (24, 0) or minute > 59 or (half == "a" and hour > 12):
        return []
    am, pm = hour % 12, hour % 12 + 12
    if hour > 12:
        hours = [hour]
    elif part in ("evening", "night") and (half != "p" or hour == 12):
        hours = [am + 24] if half or am < 4 else [pm, am + 24] if am < 6 else [pm]
    elif half or part:
        hours = [am if half == "a" or (not half and part == "morning") else pm]
    else:
        hours = [hour] if hour == 12 or text.startswith("0") else [am, pm]
    return [timedelta(hours=each, minutes=minute) for each in hours]


def _days(text: str, today: date) -> list[list[date]]:
    """For each meaning of the text, the days to try in turn."""
    if not text:
        return [[today, today + _DAY]]
    if text in _DAYS_AWAY:
        return [[today + _DAY * _DAYS_AWAY[text]]]
    if span := re.fullmatch(r"(?:in )?(\d{1,3}) ?(d|days?|w|weeks?)(?: from now)?", text):
        return [[today + timedelta(seconds=int(span[1]) * _SECONDS[span[2]])]]
    bare, next_week = re.subn(r"^next week | next week$", "", text)
    first, _, rest = bare.removeprefix("next ").partition(" ")
    weekday = _position(first, _WEEKDAYS)
    if weekday is None:
        return [[day] for day in _dates(text, today)]
    if rest:
        dates = _dates(rest, today)
        if dates and all(day.weekday() != weekday for day in dates):
            raise errors.NoSuchDate
        return [[day] for day in dates if day.weekday() == weekday]
    coming = today + _DAY * ((weekday - today.weekday()) % 7)
    in_next_week = today + _DAY * (weekday - today.weekday() + 7)
    if next_week or (text.startswith("next ") and coming == today):
        return [[in_next_week]]
    if text.startswith("next "):  # To some it is the coming one, and to others next week's.
        return [[coming], [in_next_week]]
    return [[coming, coming + 7 * _DAY]]


def _dates(text: str, today: date) -> list[date]:
    """Without a year each is the nearest, so that last week's is in the past."""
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


def _first_ahead(days: list[date], clock: timedelta, now: datetime, zone: tzinfo) -> Reading:
    """On the first of the days on which that time has not passed, or else on the last."""
    if days[0].year > now.year + 1:  # The last days of the calendar would overflow below.
        return errors.TooFarAhead(MOST_DAYS_AHEAD)
    for day in days:
        local = datetime.combine(day, time(), zone) + clock
        ahead = max(local - now, local.replace(fold=1) - now) > -_MINUTE
        if ahead and local.utcoffset() != local.replace(fold=1).utcoffset():
            return errors.ClocksChange(str(zone))
        if ahead:
            break
    return _after((local - now).total_seconds(), now, zone)


def _in_digits(plain: str) -> str:
    """``seven thirty`` is ``7:30``, and ``an hour and a half`` is ``1.5 hour``."""
    plain = re.sub(_SPELT, lambda found: ":".join(map(_sum, filter(None, found.groups()))), plain)
    for phrase, digits in _PHRASES:
        plain = re.sub(phrase, digits, plain)
    # Not "to 1" or "to 12", where an am or a pm would change sides.
    return re.sub(
        r"\b(?:a )?quarter to ([2-9]|1[01])(?!\d)", lambda h: f"{int(h[1]) - 1}:45", plain
    )


def _sum(words: str) -> str:
    return str(sum(_VALUES[word] for word in re.split("[ -]", words)))
