import asyncio
import csv
import json
import tracemalloc
from dataclasses import replace
from io import BytesIO, StringIO
from random import Random
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from bot.cli.solve import command as solve
from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.features.moderation.exports import ExportService
from bot.features.moderation.service import ModerationService
from bot.features.privacy import store as people
from bot.features.privacy.files import File, Layout, Records, fitted
from bot.features.privacy.service import PrivacyService
from bot.games.players import Human
from cogs.features.privacy.screens import file_screens
from tests.features.club import ALICE, BOB, CAROL, GUILD, caller

ROOMY = 10**7


def unzipped(file):
    archive = ZipFile(BytesIO(file.data))
    (name,) = archive.namelist()
    return archive.read(name)


def rows_of(file):
    return list(csv.DictReader(StringIO(file.data.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("limit", "names"),
    [(4100, ["a.txt"]), (4099, ["a.zip"]), (1000, ["a-1.zip", "a-2.zip", "a-3.zip"])],
)
def test_a_file_is_zipped_and_then_split_only_as_far_as_it_must_be(limit, names):
    rng = Random(1)
    records = [f"{rng.randbytes(20).hex()}\n".encode() for _ in range(100)]
    kept = Records()
    for start in range(0, 100, 30):
        kept.add(records[start : start + 30])
    files = fitted("a.txt", kept, Layout(), limit)
    assert [file.name for file in files] == names
    assert all(len(file.data) <= limit for file in files)
    opened = [unzipped(file) if file.name.endswith(".zip") else file.data for file in files]
    assert b"".join(opened) == b"".join(records)


def test_a_large_file_is_never_whole_in_memory_however_much_discord_would_take():
    tracemalloc.start()
    try:
        kept = Records()
        for page in range(100):
            kept.add(b"%999d" % (page * 200 + line) for line in range(200))
        (file,) = fitted("a.json", kept, Layout(b"[", b",", b"]"), 500 * 2**20)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert json.loads(whole := unzipped(file)) == list(range(20_000))
    assert peak < len(whole) / 5


def test_files_that_do_not_fit_one_message_get_one_each():
    files = [File("a", b"123"), File("b", b"456")]
    assert [len(screen.uploads) for screen in file_screens("", files, 6)] == [2]
    assert [len(screen.uploads) for screen in file_screens("", files, 5)] == [1, 1]


async def test_long_exports_are_whole_in_parts_that_can_each_be_read(club, monkeypatch):
    monkeypatch.setattr("bot.features.matches.store.PAGE", 5)
    monkeypatch.setattr("bot.features.moderation.store.PAGE", 5)
    played = [(await club.beat(ALICE, caller(10 + n))).id for n in range(12)]
    exports, privacy = club.services[ExportService], club.services[PrivacyService]

    lines, standings = await exports.export(GUILD, ROOMY)
    assert [json.loads(line)["id"] for line in lines.data.splitlines()] == played
    assert len({row["user"] for row in rows_of(standings)}) == len(rows_of(standings)) == 13
    parts = [file for file in await exports.export(GUILD, 520) if file.name.startswith("matches")]
    assert len(parts) > 1 and b"".join(map(unzipped, parts)) == lines.data

    (whole,) = await privacy.export(ALICE.player, ROOMY)
    assert whole.data == json.dumps(json.loads(whole.data), indent=1).encode()
    limit = len((await privacy.export(ALICE.player, len(whole.data) - 1))[0].data) - 20
    parts = await privacy.export(ALICE.player, limit)
    assert len(parts) > 1 and all(len(part.data) <= limit for part in parts)
    documents = [json.loads(unzipped(part)) for part in parts]
    assert [match["id"] for document in documents for match in document["matches"]] == played


async def test_what_other_kinds_add_to_an_exported_match_is_empty_for_a_plain_one(club):
    await club.beat(ALICE, BOB)
    (file,) = await club.services[PrivacyService].export(ALICE.player)
    (match,) = json.loads(file.data)["matches"]
    added = '"problem": null, "puzzle_day": null, "wrong_tries": 0, "last_touched"'
    assert added in json.dumps(match)


async def test_equal_exports_share_one_result_but_nobody_gets_anothers(club):
    await club.beat(ALICE, BOB)
    exports, privacy = club.services[ExportService], club.services[PrivacyService]
    own, again, bobs, server, server_again, other = await asyncio.gather(
        *(privacy.export(who.player) for who in (ALICE, ALICE, BOB)),
        *(exports.export(guild, ROOMY) for guild in (GUILD, GUILD, GUILD + 1)),
    )
    assert own is again and server is server_again
    assert json.loads(bobs[0].data)["user"] == str(BOB.player.id)
    assert [file.name for file in other] == ["standings.csv"] and not rows_of(other[0])
    await club.beat(ALICE, BOB)
    assert len(json.loads((await privacy.export(ALICE.player))[0].data)["matches"]) == 2


async def test_an_export_after_an_erasure_does_not_join_an_earlier_one(club, monkeypatch):
    await club.beat(ALICE, BOB)
    privacy, reached, erased = club.services[PrivacyService], asyncio.Event(), asyncio.Event()
    read = people.personal_rows

    async def held(session, user_id):
        reached.set()
        await erased.wait()
        return await read(session, user_id)

    monkeypatch.setattr(people, "personal_rows", held)
    earlier = asyncio.create_task(privacy.export(ALICE.player))
    await reached.wait()
    await privacy.erase(ALICE.player)
    erased.set()
    assert json.loads((await privacy.export(ALICE.player))[0].data)["matches"] == []
    await earlier


async def test_each_leaderboard_is_ranked_by_itself(club, monkeypatch):
    monkeypatch.setattr("bot.features.moderation.store.PAGE", 3)
    await club.beat(ALICE, BOB)
    match = await club.play(await club.start(game="ntt"), "b1=1", "a1=2")
    await club.services[MatchService].resign(ALICE, Ref(match.id))
    _, standings = await club.services[ExportService].export(GUILD, ROOMY)
    assert [(row["game"], row["rank"], row["name"]) for row in rows_of(standings)] == [
        (game, str(rank), who.player.name)
        for game, order in (("nim", (ALICE, BOB)), ("ntt", (BOB, ALICE)))
        for rank, who in enumerate(order, 1)
    ]


async def test_each_exported_match_is_a_question_for_the_solver(club):
    await club.beat(ALICE, BOB)
    for options, moves in (
        ({"game": "ntt"}, ["b1=1", "a1=2"]),
        ({"game": "tactix"}, ["a1-b1", "c3"]),
        ({"rules": "dice"}, ["a:1", "a:1"]),
    ):
        match = await club.play(await club.start(**options), *moves)
        await club.services[MatchService].resign(ALICE, Ref(match.id))
    await club.start(ALICE, CAROL)
    await club.beat(caller(1, GUILD + 1), caller(2, GUILD + 1))
    await club.services[PrivacyService].erase(BOB.player)

    lines, _ = await club.services[ExportService].export(GUILD, ROOMY)
    records = [json.loads(line) for line in lines.data.splitlines()]
    assert [len(record.get("rolls", ())) for record in records] == [0, 0, 0, 2]
    assert [record["winner"] for record in records] == ["second"] * 4
    assert str(BOB.player.id).encode() not in lines.data
    answered = CliRunner().invoke(solve, ["--jsonl"], input=lines.data)
    values = [json.loads(line).get("value") for line in answered.output.splitlines()]
    assert answered.exit_code == 0 and values[0] == "loss" and values[3] == "chance", (
        answered.output
    )


async def test_names_stay_text_in_a_spreadsheet(club):
    kept = ["Zoë", 'Bob, "the" 2nd', "Марія", "Mark"]
    marked = ["=1+1", "+cmd", "-2", "@SUM(A1)", "\t=1", "007", "1/2", "1e5", "TRUE", "Mar 5"]
    for number, name in enumerate([*kept, *marked, "a;=1+1"], 10):
        player = caller(number)
        await club.beat(ALICE, replace(player, player=Human(player.player.id, name)))
    await club.services[ModerationService].ban(GUILD, ALICE.player)
    _, standings = await club.services[ExportService].export(GUILD, ROOMY)
    rows = rows_of(standings)
    assert {row["name"] for row in rows} == {*kept, *(f"'{name}" for name in marked), "a;'=1+1"}
    assert f"'{caller(10).player.id}" in {row["user"] for row in rows}
    for row in rows:
        ahead = sum(int(other["rating"]) > int(row["rating"]) for other in rows)
        assert (int(row["rank"]), row["losses"], row["season"]) == (ahead + 1, "1", "1")
