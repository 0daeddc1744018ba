from datetime import UTC, date, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.features.servers import time_errors as errors
from bot.features.servers.days import at_hour, day_of, next_weekly
from bot.features.servers.time_zones import read_zone, suggest_zones
from bot.features.tournaments.times import Schedule, read_schedule
from bot.games.errors import Refusal
from bot.text import ENGLISH

KYIV = ZoneInfo("Europe/Kyiv")


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def read_start(text, now, zone):
    return read_schedule(text, now, zone).at


NOW = utc("2027-01-06 13:00")  # A Wednesday, at 15:00 in Kyiv.

DELAYS = {
    0: "now|0|15:00",
    30: "in 30 minutes|30m|30 min|In 30 mins.|half an hour|in 30|30|+30m|３０ｍ|30\u00a0min\u200e",
    60: "in an hour|1h|one hour from now",
    90: "1h30|1h 30m|1.5 hours|1,5h|in 1 hour and 30 minutes|in 1:30|90m|"
    "an hour and a half|in one and a half hours|ninety minutes|one hour thirty",
    15: "a quarter of an hour|in fifteen minutes",
    45: "in forty-five minutes|forty five min",
    180: "180|in three hours",
    19 * 60 + 30: "in 19h30",
    2 * 24 * 60: "in 2 days|2d",
}
MOMENTS = {
    "2027-01-06 19:00": "19:00|7pm|7 P.M.|at 19:00|at 19|tonight at 7|wed 19:00|1900|17:00 UTC",
    "2027-01-06 19:30": "19.30|7:30pm|730pm|１９：３０|“19:30”|today 19h30|7:30\u202fPM",
    "2027-01-07 00:00": "midnight|tonight at 12|tonight at 12pm|24:00|12am",
    "2027-01-07 09:00": "09:00|9am|0900|at 09|tomorrow morning at nine",
    "2027-01-07 12:00": "noon|tomorrow 12pm",
    "2027-01-07 19:00": "tomorrow 7pm|7pm tomorrow|Tomorrow, at 19:00.",
    "2027-01-08 19:00": "friday 19:00|Fri. 7pm|19:00 on Friday|friday 19.00|2027-01-08 19:00|"
    "2027–01–08 19:00|2027-01-08T19:00:00|8 jan 19:00|January 8th, 2027 at 7pm|"
    "friday 8 january 19:00|friday 12:00 utc-5|<t:1799427600:F>",
    "2027-01-13 14:00": "wednesday 14:00|13/01 14:00|1/13 2pm|13.01.2027 14:00|13.01 14.00",
    "2027-01-13 19:00": "next wednesday 19:00|in a week at 7pm|wednesday next week 7pm",
    "2027-01-07 01:00": "tonight at 1|tonight 01:00|1 tonight|tonight at 1am|1 at night",
    "2027-01-09 01:00": "friday night at 1|friday night 1am",
    "2027-01-09 03:00": "friday 8pm EST|8pm ET on Friday|friday 5 p.m. Pacific Time|fri 8pmEST|"
    "friday 20:00 (New York)|friday 20:00 -05:00|friday 20:00 GMT -5|2027-01-08T20:00-05:00|"
    "sat 06:30 in Mumbai|saturday 10am Japan|2027-01-09T01:00:00Z|sat 12:00 AEDT|sat 02:00+1|"
    "2027-01-08 20:00:00-05:00",
    "2027-01-08 19:30": "friday 19:30 Kyiv|friday 19 h 30|in 2 days at 7:30pm|friday 1930 hrs|"
    "in two days at seven thirty pm|the day after tomorrow at half past seven in the evening|"
    "friday evening 7:30|friday 19.30h|friday 18:30 Germany|friday 19:30 Europe/Kyiv",
    "2027-01-08 10:30": "2027-01-08T10:30|friday 10:30am",
    "2027-01-06 19:45": "quarter to eight tonight|1945h|19.45.",
    "2027-01-06 20:00": "eight o'clock tonight|this evening at 8|eight pm",
    "2027-02-01 19:00": "monday 01/02 19:00",
    "2027-02-02 19:00": "02/02 19:00",
}


def spellings(table):
    return [(text, meaning) for meaning, texts in table.items() for text in texts.split("|")]


@pytest.mark.parametrize(("text", "minutes"), spellings(DELAYS))
def test_a_delay_is_read_as_typed(text, minutes):
    assert read_start(text, NOW, KYIV) == NOW + timedelta(minutes=minutes)


@pytest.mark.parametrize(("text", "local"), spellings(MOMENTS))
def test_a_time_is_read_in_the_zone(text, local):
    assert read_start(text, NOW, KYIV) == utc(local) - timedelta(hours=2)


@pytest.mark.parametrize(
    ("text", "refusal", "words"),
    [
        ("friday 7", errors.AmbiguousTime, "`2027-01-08 07:00` or `2027-01-08 19:00`"),
        *(
            (text, errors.NoTimeOfDay, "add a time")
            for text in (
                "01/02",
                "23.12.",
                "23.12",
                "20.07.",
                "friday 15.01.",
                "15.01",
                "friday night",
                "friday EST",
            )
        ),
        ("friday 8pm Russia", errors.UnknownZone, "Europe/Moscow"),
        *(
            (text, errors.UnreadableTime, "`friday 19:00`")
            for text in ("in 1,000 minutes", "friday 09:00-10:00", "7pm - 9", "8pm east")
        ),
        *(
            (text, errors.UnreadableTime, "`friday 19:00`")
            for text in ("every 30 minutes", "every day at 19:00", "every other friday 19:00")
        ),
        ("today 14:00", errors.TimeHasPassed, "2027-01-06 15:00 in Europe/Kyiv"),
        ("31 dec 19:00", errors.TimeHasPassed, "passed"),
        ("0001-01-01 00:00", errors.TimeHasPassed, "passed"),
        ("in 91 days", errors.TooFarAhead, "90 days"),
        ("9" * 150 + " weeks", errors.TooFarAhead, "90 days"),
        ("9999-12-31 24:00", errors.TooFarAhead, "90 days"),
        ("friday", errors.NoTimeOfDay, "add a time"),
        ("8 jan 2027", errors.NoTimeOfDay, "add a time"),
        ("30 feb 19:00", errors.NoSuchDate, "no such day"),
        ("monday 8 jan 19:00", errors.NoSuchDate, "no such day"),
        ("2027-03-28 03:30", errors.ClocksChange, "Europe/Kyiv"),
        *(
            (text, errors.UnreadableTime, "`friday 19:00`")
            for text in ("", "soon", "25:00", "19:60", "-5m", "5m ago", "19:00 mars", "1" * 999)
        ),
    ],
)
def test_a_refusal_names_its_cause(text, refusal, words):
    with pytest.raises(refusal) as caught:
        read_start(text, NOW, KYIV)
    assert words in ENGLISH(caught.value.words)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("friday 7:30", "08 07:30|08 19:30"),
        ("friday 11.15", "08 11:15|08 23:15"),
        ("every friday at half past ten", "08 10:30|08 22:30"),
        ("9:00", "06 21:00|07 09:00"),
        ("today 7:30", "06 19:30"),
        ("tonight at 5", "06 17:00|07 05:00"),
        ("19", "06 15:19|06 19:00"),
        ("120", "06 17:00|07 01:20|07 13:20"),
        ("19h30", "06 19:30|07 10:30"),
        ("19 h 30", "06 19:30|07 10:30"),
        ("19.30h", "06 19:30|07 10:18"),
        ("19 hrs", "06 19:00|07 10:00"),
        ("01/02 19:00", "01 19:00"),
        ("02/03 19:00", "03 19:00|02 19:00"),
        ("next friday 19:00", "08 19:00|15 19:00"),
        ("friday 8pm CST", "08 14:00|09 04:00"),
        ("friday 8 EST", "08 15:00|09 03:00"),
    ],
)
def test_an_unclear_time_is_asked_about_and_each_answer_can_be_typed(text, readings):
    with pytest.raises(errors.AmbiguousTime) as caught:
        read_schedule(text, NOW, KYIV)
    asked = caught.value
    assert "|".join(f"{each.astimezone(KYIV):%d %H:%M}" for each in asked.readings) == readings
    answers = [read_schedule(each, NOW, KYIV) for each in ENGLISH(asked.words).split("`")[1::2]]
    assert tuple(answer.at for answer in answers) == asked.readings
    assert {answer.weekly for answer in answers} == {"every" in text}


@pytest.mark.parametrize(
    ("text", "weekly", "zone"),
    [
        ("every friday at 20:15", True, None),
        ("Fridays, 8:15pm", True, None),
        ("friday 20:15 every week", True, None),
        ("each fri 19:15 Berlin time", True, ZoneInfo("Europe/Berlin")),
        ("in 2 days at 20:15", False, None),
    ],
)
def test_a_schedule_says_whether_it_repeats_and_by_whose_clocks(text, weekly, zone):
    assert read_schedule(text, NOW, KYIV) == Schedule(utc("2027-01-08 18:15"), weekly, zone)


def test_after_midnight_the_night_is_not_over():
    now = datetime(2027, 1, 7, 0, 30, tzinfo=KYIV)
    assert read_start("tonight at 1", now, KYIV) == now + timedelta(minutes=30)
    assert read_start("tonight at 11", now, KYIV) == now.replace(hour=23, minute=0)


def test_any_jumble_is_a_time_ahead_or_a_refusal():
    random, read = Random(0), 0
    pieces = [
        "in",
        "next",
        "fri",
        "jan",
        "tonight",
        "utc+14",
        "0",
        "1",
        "12",
        "24",
        "31",
        "2027",
        "9999",
        "٣",
        ":",
        ".",
        "/",
        "-",
        "h",
        "m",
        "pm",
        ",",
        "noon",
    ]
    for _ in range(5000):
        chosen = random.choices(pieces, k=random.randint(1, 5))
        try:
            start = read_start("".join(p + random.choice(("", " ")) for p in chosen), NOW, KYIV)
        except Refusal as refusal:
            assert ENGLISH(refusal.words).endswith(".")
        else:
            assert NOW <= start <= NOW + timedelta(days=90)
            read += 1
    assert read > 100


def test_times_follow_the_clocks_and_delays_do_not():
    eve = datetime(2027, 3, 27, 19, tzinfo=KYIV)
    assert read_start("tomorrow 19:00", eve, KYIV) == utc("2027-03-28 16:00")
    assert read_start("in 24 hours", eve, KYIV) == utc("2027-03-28 17:00")


def test_an_hour_that_comes_twice_is_refused_only_while_it_is_ahead():
    with pytest.raises(errors.ClocksChange):
        read_start("03:30", utc("2027-10-30 20:00"), KYIV)
    assert read_start("03:30", utc("2027-10-31 10:00"), KYIV) == utc("2027-11-01 01:30")


@pytest.mark.parametrize(
    ("first", "after", "expected"),
    [
        ("2027-03-26 17:00", "2027-03-26 17:00", "2027-04-02 16:00"),
        ("2027-10-29 16:00", "2027-10-29 15:00", "2027-11-05 17:00"),
        ("2027-01-08 17:00", "2027-07-02 15:59", "2027-07-02 16:00"),
        ("2027-01-08 17:00", "2027-07-02 16:00", "2027-07-09 16:00"),
        # 03:30 is skipped once, and is back the week after.
        ("2027-03-21 01:30", "2027-03-21 01:30", "2027-03-28 01:30"),
        ("2027-03-21 01:30", "2027-03-28 01:30", "2027-04-04 00:30"),
    ],
)
def test_a_weekly_event_keeps_its_local_time(first, after, expected):
    assert next_weekly(utc(first), utc(after), KYIV) == utc(expected)


@pytest.mark.parametrize("name", ["Europe/Kyiv", "America/Havana", "America/Santiago"])
def test_days_follow_each_other_even_where_midnight_is_skipped_or_repeated(name):
    zone, lengths = ZoneInfo(name), set()
    begins = at_hour(date(2027, 1, 1), 0, zone)
    for _ in range(365):
        ends = at_hour(day_of(begins, zone) + timedelta(days=1), 0, zone)
        assert day_of(ends - timedelta(seconds=1), zone) == day_of(begins, zone)
        assert day_of(ends, zone) == day_of(begins, zone) + timedelta(days=1)
        lengths.add((ends - begins) / timedelta(hours=1))
        begins = ends
    assert lengths == {23, 24, 25}


ZONES = {
    "Europe/Kyiv": "kyiv|Europe/Kyiv| europe / KYIV |Kyiv.|Ukraine",
    "America/New_York": "new york|New-York|america/new_york|EST",
    "America/Sao_Paulo": "São Paulo",
    "Europe/Istanbul": "istanbul",
    "America/Los_Angeles": "Pacific Time|pacific standard time|PDT|San Francisco",
    "Europe/Berlin": "Germany|Central European Summer Time|Munich",
    "Europe/Madrid": "Spain",
    "Europe/London": "United Kingdom|UK time|British Summer Time",
    "Asia/Kolkata": "India|India Standard Time|New Delhi",
    "Asia/Shanghai": "China|Beijing",
    "Asia/Seoul": "South Korea|KST|Korean Standard Time",
    "Asia/Tokyo": "JST|Japan",
    "Pacific/Auckland": "New Zealand|NZDT",
    "America/Argentina/Buenos_Aires": "Argentina",
    "Europe/Warsaw": "Poland",
    "UTC": "utc|GMT|UTC+0",
    "UTC+02:00": "UTC+2|gmt +2|+02:00|UTC+02:00|ＵＴＣ＋２",
    "UTC-03:30": "UTC−3:30|-0330",
}


@pytest.mark.parametrize(("text", "name"), spellings(ZONES))
def test_a_zone_is_read_as_typed(text, name):
    assert str(read_zone(text)) == name


def test_every_region_reads_back_from_its_stored_name():
    names = [name for name in available_timezones() if "/" in name]
    assert [str(read_zone(name)) for name in names] == names


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("londn", "Europe/London"),
        ("cst", "Asia/Shanghai"),
        ("USA", "America/Chicago"),
        ("AEST", "Australia/Brisbane"),
        *((text, "UTC+2") for text in ("", "utc+99", "x" * 999)),
    ],
)
def test_an_unclear_zone_is_refused_with_some_that_would_work(text, offered):
    with pytest.raises(errors.UnknownZone) as caught:
        read_zone(text)
    assert offered in ENGLISH(caught.value.words)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("", "UTC"),
        ("kyi", "Europe/Kyiv"),
        ("york", "America/New_York"),
        ("utc+2", "UTC+02:00"),
        ("Pacific Ti", "America/Los_Angeles"),
        ("kyiv time", "Europe/Kyiv"),
    ],
)
def test_the_likeliest_zone_is_suggested_first(text, first):
    assert suggest_zones(text)[0] == first


def test_suggestions_fit_a_menu_and_each_can_be_read():
    names = suggest_zones("a")
    assert len(set(names)) == 25
    assert tuple(str(read_zone(name)) for name in names) == names
