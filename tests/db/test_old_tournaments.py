"""A tournament that ended before moves and bans counted for its places."""

import sqlite3
from contextlib import closing

import pytest

from bot.features.tournaments.owed import GIVE_ROLE, NEWS, POSTER, STEP
from bot.features.tournaments.rounds import RoundService
from tests.db.fixtures import restore
from tests.features.club import ALICE, BOB, GUILD, open_club
from tests.features.tournaments.test_service import delivered

ALICE_WON_THE_FINAL = f"""
INSERT INTO tournaments (id, guild_id, channel_id, game, variant, clock, fresh, legs, weekly,
    format, stage, too_few, podium_pinged, podium_posted, version, created_at, ended_at)
VALUES (1, {GUILD}, 55, 'ntt', 'ntt:3', '1 hour', 0, 1, 0,
    'knockout', 'finished', 0, 1, 1, 4, 1, 2);
INSERT INTO tournament_entrants VALUES
    (1, 1, {GUILD}, {ALICE.player.id}, 'Alice', 1500, 1, 1, NULL, 1, NULL),
    (1, 2, {GUILD}, {BOB.player.id}, 'Bob', 1500, 2, 1, NULL, 2, NULL);
INSERT INTO tournament_pairings VALUES (1, 1, 1, 0, {GUILD}, 1, 2, 'first-won', 1);
"""
BAN = f"INSERT INTO bans (guild_id, user_id) VALUES ({GUILD}, {ALICE.player.id})"


@pytest.mark.parametrize(
    ("change", "podium"),
    [
        ("", [(1, ALICE.player), (2, BOB.player)]),
        ("UPDATE matches SET moves = '' WHERE id = 1", []),
        (BAN, [(1, BOB.player)]),
    ],
)
async def test_its_places_come_right_after_an_upgrade(tmp_path, solvers, change, podium):
    path = restore("0014", tmp_path / "old.sqlite3")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(ALICE_WON_THE_FINAL + change)
    async with open_club(str(path), solvers) as club:
        assert await delivered(club, STEP) == ["1"]
        tournament = await club.services[RoundService].advance(1)
        assert await delivered(club, NEWS) == ["1 corrected"] * bool(change)
    assert tournament.podium == podium


async def test_a_podium_that_was_still_owed_becomes_rows(tmp_path, solvers):
    path = restore("0014", tmp_path / "old.sqlite3")
    with closing(sqlite3.connect(path)) as connection:
        owed = "UPDATE tournaments SET podium_posted = 0, due_at = 2"
        connection.executescript(ALICE_WON_THE_FINAL + owed)
    async with open_club(str(path), solvers) as club:
        subjects = [await delivered(club, kind) for kind in (NEWS, POSTER, GIVE_ROLE)]
    assert subjects == [["1 podium"], ["1"], [str(GUILD)]]
