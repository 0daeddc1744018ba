"""``nttbot forget``."""

import json
from pathlib import Path

from bot.features.matches.match import Status
from bot.features.people.service import PreferenceService
from bot.features.privacy.erasures import ERASURE, Erasures
from bot.games.players import ERASED
from tests.cli.test_restore import nttbot
from tests.features.club import ALICE, BOB, open_club
from tests.process.store import sql


async def test_it_erases_beside_a_running_bot_which_then_follows(migrated_url, solvers):
    async with open_club(migrated_url, solvers) as club:
        match, preferences = await club.start(), club.services[PreferenceService]
        for person in (ALICE, BOB):
            await preferences.set(person.player.id, language="de")
        await sql(migrated_url, "INSERT INTO heartbeats VALUES (1, 0, 0)")
        result = await nttbot(migrated_url, "forget", ALICE.player.id, typed="y")
        assert "Erased" in result.output, result.output
        match = await club.reload(match)
        assert (match.status, match.players) == (Status.FINISHED, (ERASED, BOB.player))
        club.clock.advance(days=365 * 100)  # The command lives in today's time.
        (row,) = await club.due(ERASURE)
        await club.services[Erasures].drop_cached(row.detail)
        assert preferences.known_people() == [BOB.player.id]
        assert str(ALICE.player.id) not in str(await sql(migrated_url, "SELECT * FROM outbox"))
        if migrated_url.endswith(".sqlite3"):
            assert Path(f"{migrated_url}-run").is_file()  # noqa: ASYNC240


async def test_an_export_a_no_and_a_stranger_erase_nobody(migrated_sqlite, solvers):
    async with open_club(migrated_sqlite, solvers) as club:
        await club.beat(ALICE, BOB)
    assert (await nttbot(migrated_sqlite, "forget", ALICE.player.id, typed="n")).exit_code == 1
    assert "Nothing was stored" in (await nttbot(migrated_sqlite, "forget", 5, "--yes")).output
    for _ in range(2):
        result = await nttbot(migrated_sqlite, "forget", ALICE.player.id, "--export", "--yes")
        assert [match["name"] for match in json.loads(result.stdout)["matches"]] == ["Player 1"]


async def test_it_sets_up_no_database_where_there_is_none(tmp_path):
    result = await nttbot(tmp_path / "absent.sqlite3", "forget", 5, "--yes")
    assert result.exit_code == 1 and "no nttbot database" in result.output
    assert not list(tmp_path.iterdir())
