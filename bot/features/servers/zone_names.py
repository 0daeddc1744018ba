"""What people call the time zones: tzdata's and CLDR's names, and the few that both lack."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

COMMON = (
    *("UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York"),
    *("America/Toronto", "America/Mexico_City"),
    *("America/Sao_Paulo", "Europe/London", "Europe/Berlin", "Europe/Kyiv", "Europe/Moscow"),
    *("Africa/Lagos", "Asia/Kolkata", "Asia/Shanghai", "Asia/Tokyo", "Australia/Sydney"),
)

# People mean the region's clocks by an abbreviation, summer time included. One under several
# zones is asked about.
_ALSO_CALLED = {
    "UTC": "utc,gmt,z,greenwich mean,coordinated universal",
    "America/New_York": "et,est,edt,eastern,east coast,nyc,new york city,washington dc,boston,"
    "philadelphia,atlanta,miami",
    "America/Chicago": "ct,cst,cdt,central,houston,dallas,austin,minneapolis",
    "America/Denver": "mt,mst,mdt,mountain,salt lake city",
    "America/Los_Angeles": "pt,pst,pdt,pacific,west coast,california,la,san francisco,san diego,"
    "seattle,las vegas",
    "America/Toronto": "ottawa,montreal",
    "Pacific/Honolulu": "hst",
    "America/Halifax": "ast",
    "America/Puerto_Rico": "ast",
    "America/Sao_Paulo": "brt,brasilia,rio de janeiro,rio",
    "Europe/London": "uk,bst,british,britain,great britain,england,scotland,wales,manchester",
    "Europe/Berlin": "cet,cest,central european,munich,hamburg,frankfurt,cologne",
    "Europe/Lisbon": "wet,western european",
    "Europe/Amsterdam": "holland",
    "Europe/Madrid": "barcelona",
    "Europe/Rome": "milan",
    "Europe/Athens": "eet,eest,eastern european",
    "Europe/Kyiv": "kiev,kharkiv,lviv,odesa",
    "Europe/Moscow": "msk,st petersburg,saint petersburg",
    "Europe/Istanbul": "turkey,ankara",
    "Africa/Johannesburg": "cape town",
    "Asia/Kolkata": "ist,delhi,new delhi,mumbai,bengaluru,bangalore,chennai",
    "Europe/Dublin": "ist,irish",
    "Asia/Jerusalem": "ist",
    "Asia/Riyadh": "ast",
    "Asia/Dubai": "gst,uae,abu dhabi",
    "Asia/Karachi": "lahore,islamabad",
    "Asia/Bangkok": "ict,hanoi",
    "Asia/Singapore": "sgt",
    "Asia/Manila": "pht",
    "Asia/Shanghai": "cst,china,beijing,shenzhen,guangzhou",
    "Asia/Seoul": "kst,korea,korean",
    "Asia/Tokyo": "osaka",
    "Pacific/Auckland": "wellington",
}
_ALSO_COUNTRIES = {"usa": "US", "us": "US"}
# The ends of some zones' names, by which nobody means those zones.
_PLAIN_WORDS = {"north", "south", "east", "west", "center", "general", "christmas", "easter"}


def spelling(name: str) -> str:
    """``America/São_Paulo`` is ``america sao paulo``."""
    letters = unicodedata.normalize("NFKD", name.lower().replace("&", "and"))
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    # A sign stays with its digits: Etc/GMT+2 and Etc/GMT-2 are different zones.
    return " ".join(re.findall(r"[+-]?\d+|[^\W\d_]+", bare))


def without_time(spelt: str) -> str:
    """``pacific standard time`` is ``pacific``."""
    return re.sub(r"( (standard|daylight|savings?|summer|time|zone|timezone))+$", "", spelt)


@cache
def every_zone() -> frozenset[str]:
    return frozenset(name for (name,) in _table("zones")) - {"Factory"}


@cache
def zones_by_spelling() -> dict[str, list[str]]:
    """Each kind of spelling overrides those before it."""
    from babel import Locale
    from babel.core import get_global

    english, renamed = Locale("en"), get_global("zone_aliases")
    leading = [renamed.get(name, name) for name in get_global("windows_zone_mapping").values()]
    regions = {renamed.get(name, name): region for name, region in get_global("meta_zones").items()}
    rank = {name: n for n, name in enumerate(dict.fromkeys((*COMMON, *leading)))}
    rows = sorted(_table("zoneinfo/zone.tab"), key=lambda row: rank.get(row[2], len(rank)))

    countries, mainland = defaultdict[str, list[str]](list), {}
    called, long_names = defaultdict[str, list[str]](list), set[str]()
    for code, _, name, *comment in rows:
        countries[code].append(name)
        if re.match(r"most of |.*\(mainland\)", "".join(comment)):
            mainland[code] = [name]
        long = english.meta_zones.get(regions.get(name), {}).get("long", {}).values()
        long_names.update(map(spelling, long))
        short = [short for day in _seasons(name) if (short := day.tzname() or "").isalpha()]
        for each in (*short, *long):
            called[without_time(spelling(each))].append(name)
    countries.update(mainland)
    codes = {name: code for code, name in _table("zoneinfo/iso3166.tab")} | _ALSO_COUNTRIES
    codes |= {name: code for code, name in english.territories.items()}
    cities = [*sorted(every_zone()), *(row[2] for row in rows)]
    own = defaultdict[str, list[str]](list)
    for name, others in _ALSO_CALLED.items():
        for other in others.split(","):
            own[other].append(name)

    zones = {
        **{spelling(name): [name] for name in sorted(every_zone())},
        **{spelt: _distinct(names) for spelt, names in called.items()},
        **{spelling(name): _distinct(countries[c]) for name, c in codes.items() if c in countries},
        **{spelling(n.rpartition("/")[2]): [n] for n in cities if re.match("(?!Etc/).*/", n)},
        **own,
    }
    zones |= {name: zones[without_time(name)] for name in long_names}
    return {spelt: names for spelt, names in zones.items() if spelt not in _PLAIN_WORDS}


def _seasons(name: str) -> list[datetime]:
    """So far ahead that only the zone's standing rule applies."""
    return [datetime(2100, month, 1, tzinfo=ZoneInfo(name)) for month in (1, 7)]


def _distinct(names: Iterable[str]) -> list[str]:
    """The first of each lot whose clocks agree."""
    firsts: dict[object, str] = {}
    for name in names:
        firsts.setdefault(tuple(day.utcoffset() for day in _seasons(name)), name)
    return list(firsts.values())


def _table(path: str) -> list[list[str]]:
    lines = files("tzdata").joinpath(path).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
