"""Reading a time zone's name as people type it. ``str(zone)`` is the name to store and to show."""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from difflib import get_close_matches
from zoneinfo import ZoneInfo

from bot.features.servers.time_errors import UnknownZone
from bot.features.servers.zone_names import (
    COMMON,
    every_zone,
    spelling,
    without_time,
    zones_by_spelling,
)
from bot.games.errors import Unreadable
from bot.games.notation import tidy

_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?:[:.]?(00|30|45))?")


def read_zone(text: str) -> tzinfo:
    """``kyiv``, ``Europe/Kyiv``, ``Pacific Time``, ``Poland``, or a fixed offset: ``UTC+2``."""
    if "/" in text and text in every_zone():  # As it is stored, which needs no table of names.
        return ZoneInfo(text)
    plain = _tidied(text)
    zones = zones_called(plain)
    if len(zones) != 1:
        raise UnknownZone(suggest_zones(plain, 5) if plain else ())
    return zones[0]


def zones_called(plain: str) -> list[tzinfo]:
    """All that tidied text may mean."""
    if zone := _offset(plain):
        return [zone]
    return [ZoneInfo(name) for name in zones_by_spelling().get(without_time(spelling(plain)), ())]


def _offset(plain: str) -> tzinfo | None:
    """``utc``, ``gmt-5`` or ``+05:30``."""
    if plain in ("utc", "gmt"):
        return UTC
    if not (found := _OFFSET.fullmatch(plain)):
        return None
    offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0)) * int(f"{found[1]}1")
    return timezone(offset) if timedelta(hours=-12) <= offset <= timedelta(hours=14) else None


def suggest_zones(text: str, most: int = 25) -> tuple[str, ...]:
    """Names for autocomplete, the likeliest first. It refuses nothing."""
    plain = _tidied(text)
    if zone := _offset(plain):
        return (str(zone),)
    if not plain:
        return COMMON[:most]
    typed, zones = spelling(plain), zones_by_spelling()
    if typed not in zones and without_time(typed) in zones:
        return tuple(zones[without_time(typed)][:most])
    spellings = [each for each in zones if typed and f" {typed}" in f" {each}"]
    spellings.sort(key=lambda each: (each != typed, not each.startswith(typed), each))
    spellings = spellings or get_close_matches(typed, zones, cutoff=0.75)
    return tuple(dict.fromkeys(name for each in spellings for name in zones[each]))[:most]


def _tidied(text: str) -> str:
    try:
        return tidy(text, "time zone")
    except Unreadable:
        return ""
