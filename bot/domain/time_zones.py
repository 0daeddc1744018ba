"""Reading a time zone's name as people type it. ``str(zone)`` is the name to store and to show."""

import re
import unicodedata
from collections import defaultdict
from datetime import UTC, timedelta, timezone, tzinfo
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from bot.domain.time_errors import UnknownZone
from bot.games.errors import Unreadable
from bot.games.notation import tidy

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?:[:.]?(00|30|45))?")

# People mean the region's clocks by these, summer time included.
_ABBREVIATIONS = {
    "utc gmt z": ["UTC"],
    "et est edt eastern": ["America/New_York"],
    "ct cdt central": ["America/Chicago"],
    "mt mst mdt mountain": ["America/Denver"],
    "pt pst pdt pacific": ["America/Los_Angeles"],
    "uk bst": ["Europe/London"],
    "cet cest": ["Europe/Berlin"],
    "eet eest": ["Europe/Athens"],
    "jst": ["Asia/Tokyo"],
    "cst": ["America/Chicago", "Asia/Shanghai"],
    "ist": ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"],
}
_BEFORE_TYPING = (
    *("UTC", "America/Los_Angeles", "America/Chicago", "America/New_York", "America/Sao_Paulo"),
    *("Europe/London", "Europe/Berlin", "Europe/Kyiv", "Africa/Lagos", "Asia/Kolkata"),
    *("Asia/Shanghai", "Asia/Tokyo", "Australia/Sydney"),
)


def read_zone(text: str) -> tzinfo:
    """``kyiv``, ``Europe/Kyiv``, ``new york``, ``Poland``, or a fixed offset: ``UTC+2``."""
    plain = _tidied(text)
    if zone := read_offset(plain):
        return zone
    names = _zones_by_spelling().get(_spelling(plain), ())
    if len(names) != 1:
        raise UnknownZone(suggest_zones(plain, 5) if plain else ())
    return ZoneInfo(names[0])


def read_offset(plain: str) -> tzinfo | None:
    """``utc``, ``gmt-5`` or ``+05:30``, in tidied text."""
    if plain in ("utc", "gmt"):
        return UTC
    if not (found := _OFFSET.fullmatch(plain)):
        return None
    offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0)) * int(f"{found[1]}1")
    return timezone(offset) if timedelta(hours=-12) <= offset <= timedelta(hours=14) else None


def suggest_zones(text: str, most: int = 25) -> tuple[str, ...]:
    """Names for autocomplete, the likeliest first. It refuses nothing."""
    plain = _tidied(text)
    if zone := read_offset(plain):
        return (str(zone),)
    if not plain:
        return _BEFORE_TYPING[:most]
    typed, zones = _spelling(plain), _zones_by_spelling()
    spellings = [spelling for spelling in zones if typed and f" {typed}" in f" {spelling}"]
    spellings.sort(key=lambda each: (each != typed, not each.startswith(typed), each))
    spellings = spellings or get_close_matches(typed, zones, cutoff=0.75)
    return tuple(dict.fromkeys(name for each in spellings for name in zones[each]))[:most]


def _tidied(text: str) -> str:
    try:
        return tidy(text, "time zone")
    except Unreadable:
        return ""


def _spelling(name: str) -> str:
    """``America/São_Paulo`` is ``america sao paulo``."""
    letters = unicodedata.normalize("NFKD", name.lower())
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    # A sign stays with its digits: Etc/GMT+2 and Etc/GMT-2 are different zones.
    return " ".join(re.findall(r"[+-]?\d+|[^\W\d_]+", bare))


@cache
def _zones_by_spelling() -> dict[str, list[str]]:
    """Each kind of spelling overrides those before it."""
    every = [name for (name,) in _table("zones") if name != "Factory"]
    countries = dict(_table("zoneinfo/iso3166.tab"))
    in_country = defaultdict[str, list[str]](list)
    for code, _, name, *_ in _table("zoneinfo/zone.tab"):
        in_country[_spelling(countries[code])].append(name)
    current = [name for names in in_country.values() for name in names]
    cities = [name for name in (*every, *current) if "/" in name and not name.startswith("Etc/")]
    return {
        **{_spelling(name): [name] for name in every},
        **in_country,
        **{_spelling(name.rpartition("/")[2]): [name] for name in cities},
        **{short: names for shorts, names in _ABBREVIATIONS.items() for short in shorts.split()},
    }


def _table(path: str) -> list[list[str]]:
    lines = files("tzdata").joinpath(path).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
