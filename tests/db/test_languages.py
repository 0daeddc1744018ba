"""Servers that were stored before there were languages."""

import sqlite3
from contextlib import closing

from bot.features.servers.service import GuildService
from tests.db.fixtures import restore
from tests.features.club import GUILD, open_club


async def test_a_stored_server_stays_english_until_a_manager_chooses(tmp_path, solvers):
    path = restore("0001", tmp_path / "old.sqlite3")
    only_a_match = GUILD + 1
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE matches SET guild_id = ? WHERE id = 1", [only_a_match])
    async with open_club(str(path), solvers) as club:
        guilds = club.services[GuildService]
        for guild_id, language in ((GUILD, "en"), (only_a_match, "en"), (GUILD + 2, "de")):
            assert (await guilds.settings_in(guild_id, "de")).public_language == language
        assert (await guilds.set(GUILD, language=None)).public_language == "de"
