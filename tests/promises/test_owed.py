"""What a release still owed Discord when it stopped is delivered after the upgrade, once."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from db.copying import copy
from tests.clock import clock_set_to
from tests.loopback import Channel, Discord, Guild, Message
from tests.process.boards import match_id, moves
from tests.process.room import PATIENCE, HurriedBot, complaints, eventually
from tests.process.store import SECOND, sql
from tests.promises import FOLDER

GUILD = 1_100_000_000_000_000_000
THREAD = 1109
BEGUN, TURN, OVER = "your match has begun", "it is your move", "is over"
BACK = "I am back"

POSTS = {
    102: [(BEGUN, [1021, 1022])],
    103: [(BEGUN, [1032])],
    105: [(TURN, [1052])],
    106: [(OVER, [1062])],
    107: [("a last warning", [1071])],
    108: [(TURN, [1082])],
    110: [("The puzzles of 6 Jan 2026", [])],
    111: [("Round 2", [1111, 1113]), ("Round 2", [1112, 1114])],
    113: [("Podium", [1132])],
}
"""By the channel of each case in ``write_owed.py``: the words of its messages, and their pings."""
AFTER_DOWNTIME = {
    101: [(BACK, [1012])],
    103: [(BEGUN, [1031, 1032])],
    105: [(BACK, [1052])],
    108: [(BACK, [1082])],
}
"""Those who were at the board are away by then, and a turn's notice says that the bot is back."""
_STORED_MESSAGES = " UNION ".join(
    f"SELECT channel_id, message_id FROM {table} WHERE message_id IS NOT NULL"
    for table in ("matches", "notices", "tournaments")
)


class Server:
    """As the release left it. ``old`` holds the messages by channel: a board, then its notice."""

    def __init__(self, discord, path):
        self.discord, self.old = discord, {}
        guild = Guild(discord, GUILD, "guild")
        discord.guilds.append(guild)
        guild.channels += [Channel(discord, guild, "games", id=n) for n in range(101, 115)]
        parent = discord.channels[THREAD - 1000]
        parent.threads.append(Channel(discord, guild, "thread", parent=parent, id=THREAD))
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript((FOLDER / "50ec462/owed.sql").read_text(encoding="utf-8"))
            (seen_at,) = connection.execute("SELECT seen_at FROM heartbeats").fetchone()
            self.stopped_at = datetime.fromtimestamp(seen_at / SECOND, UTC)
            for channel_id, message_id in connection.execute(_STORED_MESSAGES):
                message = Message(discord.channels[channel_id], {"content": "Old"}, {})
                message.id, discord.messages[message_id] = message_id, message
                message.channel.messages.clear()
                self.old.setdefault(channel_id, []).append(message)

    def posts(self):
        """All that each new message has said, and whom it pinged."""
        found = {}
        for number, channel in self.discord.channels.items():
            for message in channel.messages:
                pinged = sorted(target for target, sent in self.discord.pings if sent is message)
                said = "\n".join(version.text for version in message.versions)
                found.setdefault(number, []).append((said, pinged))
        return {n: sorted(posts, key=lambda post: post[1]) for n, posts in found.items()}

    def missing(self):
        old, posts = self.old, self.posts()
        done = {
            "the board": moves(old[101][0].now) == ("a:1", "a:1", "a:2"),
            "the first leg's end": "resigned" in old[103][0].now.text,
            "the computer's move": len(moves(old[104][0].now) or ()) == 2,
            "the result": "resigned" in old[106][0].now.text,
            "taking down the notice before the warning": old[107][1].deleted,
            "taking down the answered notice": old[108][1].deleted,
            "archiving": self.discord.channels[THREAD].archived,
            "the card": "Player 1123" in old[112][0].now.text,
        }
        done |= {f"channel {n}": len(posts.get(n, ())) >= len(POSTS[n]) for n in POSTS}
        return [name for name, is_done in done.items() if not is_done]


async def delivered(bot):
    await bot.until_health(200)
    await bot.until_nothing_is_owed()


@pytest.mark.parametrize("downtime", [timedelta(seconds=5), timedelta(hours=1)], ids=str)
async def test_all_that_was_owed_arrives_once(database_url, tmp_path, downtime):
    on_postgres = database_url.startswith("postgres")
    async with Discord(answer_within=PATIENCE) as discord:
        server = Server(discord, path := tmp_path / "old.sqlite3" if on_postgres else database_url)
        if on_postgres:
            await copy(str(path), database_url)
        bot = HurriedBot(discord, tmp_path, database=database_url)
        bot.environment |= clock_set_to(server.stopped_at + downtime)
        async with bot:
            try:
                await eventually(lambda: not server.missing())
            except TimeoutError:
                pytest.fail(f"Still owed: {server.missing()}\n{bot.log}")
            await delivered(bot)
            await bot.stop()
            await bot.start()
            await delivered(bot)
        assert discord.violations == [] and not complaints(bot.log), bot.log

    wanted = POSTS | (AFTER_DOWNTIME if downtime > timedelta(minutes=2) else {})
    posts = server.posts()
    assert posts.keys() == wanted.keys(), posts
    for channel, expected in wanted.items():
        assert len(posts[channel]) == len(expected), posts[channel]
        for (text, pinged), (words, people) in zip(posts[channel], expected, strict=True):
            assert words in text and pinged == people
    boards = {match_id(m.now) for n in (102, 103, 111) for m in discord.channels[n].messages}
    running = "SELECT id FROM matches WHERE status = 'live' AND deadline IS NOT NULL"
    assert {row["id"] for row in await sql(database_url, running)} == {1, 2, 4, 8, 11, *boards}
