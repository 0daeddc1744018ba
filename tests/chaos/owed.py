"""People who leave the bot to act by itself, and the audit of what it then owes them."""

import asyncio
import json
import re
import time
from collections import Counter
from dataclasses import dataclass

from tests.chaos.short_clocks import RUNS_OUT, SHORT_CLOCK, WARNS
from tests.chaos.tables import Table, shown_by
from tests.clock import running_clock
from tests.loopback import MANAGE_GUILD, OWN_ROUTES
from tests.process.boards import buttons, match_id, moves
from tests.process.store import SECOND, sql

ON_ITS_WAY = 2
"""Seconds that a board may take to arrive without anything having failed."""

_POSTS = {
    "pairing": r"your match has begun.*Match #(\d+)",
    "warning": r"a last warning.*Match #(\d+)",
    "podium": r"Podium.*Tournament #(\d+)",
}
_DAILY = "The puzzles of"


class Sleepers(Table):
    """Each match has a new channel, in which Discord fails from the third move on for longer than
    the short clock lasts. Then nobody moves again."""

    def __init__(self, guild, people, notes, rng):
        super().__init__(guild.add_channel(), people, notes, rng)
        self._matches = 0

    async def step(self):
        self.channel = channel = self.channel.guild.add_channel()
        self._matches += 1
        players = self.rng.sample(self.people, 2)
        options = {"clock": (WARNS, RUNS_OUT)[self._matches % 2], "side": "first", "rated": False}
        options |= {"opponent": players[1], "rules": "game-1", "piles": "12"}
        if shown := await shown_by(players[0].slash(channel, "nim challenge", **options), "accept"):
            shown = await shown_by(players[1].click(shown, "Accept"), "move")
        for number in range(3):
            if not shown:
                return
            if number == 2:
                self.notes.deeds["move into a burst"] += 1
                burst = {"seconds": SHORT_CLOCK + 1, "after": self.rng.random() < 0.3}
                channel.discord.faults.add(503, channel=channel, **burst)
            tap = self._tap(shown, players[number % 2])
            shown = number < 2 and await shown_by(tap, "move")
        await asyncio.sleep(1)


class Newcomers:
    """One new server after another asks for the daily post."""

    def __init__(self, discord, person):
        self._discord, self._person = discord, person

    async def step(self):
        guild = self._discord.add_guild()
        guild.permissions[self._person] = MANAGE_GUILD
        self._person.slash(guild.add_channel(), "ntt-admin settings", post_puzzles=True)
        await asyncio.sleep(5)


@dataclass
class Mail:
    """A message is named by its kind and the id of its match, tournament or channel."""

    owed: set
    arrived: Counter
    refused: set
    """What the bot was told that it may never do. A 503 excuses nothing."""
    turns_shown: dict
    """When each match first showed each number of moves, in the database's time."""
    leeway: float
    """Seconds of a clock that may pass before its board shows."""


async def warnings_owed(database):
    """To those who have fallen asleep after a move each. A timeout is a version of its own."""
    asleep = f"SELECT * FROM matches WHERE clock = '{WARNS}' AND moves LIKE '% %'"
    rows = await sql(database, asleep)
    return {("warning", row["id"], row["version"] - (row["status"] != "live")) for row in rows}


async def gather_mail(discord, database, matches, warnings, punctual):
    owed, arrived = set(warnings), posts(discord)
    for row in await sql(database, "SELECT id FROM tournaments WHERE stage = 'finished'"):
        owed.add(("podium", row["id"]))
    for row in await sql(database, "SELECT * FROM guilds WHERE puzzle_channel_id IS NOT NULL"):
        owed.add(("daily post", row["puzzle_channel_id"]))
    for number, row in matches.items():
        if row["in_tournament"] and row["leg"] != 2:
            owed.add(("pairing", number))
        board = discord.messages.get(row["message_id"])
        if board and row["status"] == "finished" and row["venue"] in ("server", "direct"):
            owed.add(("result", number))
            is_over = not buttons(board.now, "resign", "vote")
            arrived["result", number] = is_over and moves(board.now) == (*row["moves"].split(),)
        if (thread := discord.channels[row["channel_id"]]).parent:
            owed.add(("archiving", thread.id))
            arrived["archiving", thread.id] = thread.was_archived  # Any post reopens it.
    leeway = ON_ITS_WAY if punctual else SHORT_CLOCK
    return Mail(owed, arrived, refusals(discord), _turns_shown(discord), leeway)


def refusals(discord):
    return {
        name
        for route, path, body in discord.faults.refused
        if route in OWN_ROUTES
        for name in _refused(path, json.dumps(body))
    }


def posts(discord):
    found = Counter()
    for message in discord.messages.values():
        first = message.versions[0]
        for kind, pattern in _POSTS.items():
            if not message.private_to and (named := re.search(pattern, first.text, re.S)):
                turn = [buttons(first)[0].version] if kind == "warning" else []
                found[kind, int(named[1]), *turn] += 1
        if _DAILY in first.content:  # A run may last past midnight.
            found["daily post", message.channel.id, first.content] += 1
            found["daily post", message.channel.id] = 1
    return found


def _refused(path, body):
    if _DAILY in body:
        yield "daily post", int(path["channel"])
    for number in re.findall(r"Tournament #(\d+)", body if "Podium" in body else ""):
        yield "podium", int(number)
    for number in re.findall(r"Match #(\d+)", body):
        yield from ((kind, int(number)) for kind in ("pairing", "warning", "result"))


def _turns_shown(discord):
    offset, found = running_clock().timestamp() - time.monotonic(), {}
    versions = (version for message in discord.messages.values() for version in message.versions)
    for version in sorted(versions, key=lambda version: version.shown_at):
        if buttons(version, "resign") and moves(version) is not None:
            turn = match_id(version), len(moves(version))
            found.setdefault(turn, (version.shown_at + offset) * SECOND)
    return found


def lost_messages(evidence):
    mail = evidence.mail
    for name in sorted(mail.owed):
        if not mail.arrived[name] and name[:2] not in mail.refused:
            yield f"{name} never arrived"


def doubled_messages(evidence):
    arrived = evidence.mail.arrived
    return [f"{name} arrived {times} times" for name, times in arrived.items() if times > 1]


def unseen_clocks(evidence):
    """Whoever lost on time had the board before them for as long as the clock lasts."""
    for number, row in evidence.matches.items():
        if row["reason"] == "timed-out":
            shown_at = evidence.mail.turns_shown.get((number, len(row["moves"].split())))
            if shown_at is None:
                yield f"Match {number} was lost on time at a turn that was never shown"
            elif (
                had := (row["changed_at"] - shown_at) / SECOND
            ) < SHORT_CLOCK - evidence.mail.leeway:
                yield f"Match {number} was lost on time {had:.1f} s after its turn was shown"
