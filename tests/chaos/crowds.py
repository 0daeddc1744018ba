"""People who vote against the computer in one channel, and the audit of their votes."""

import asyncio
import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from tests.chaos.tables import shown_by
from tests.process.boards import buttons, match_id, moves
from tests.process.room import now
from tests.process.store import sql, stored

_VARIANTS = [
    ("ntt", {}),
    ("tactix", {"board": "3x3"}),
    ("nim", {"piles": "2 3 4"}),
    ("nim", {"rules": "dice", "piles": "9"}),
]
_VOTERS = 4


@dataclass
class Votes:
    """The sets hold a match, the number of moves on its board, a user and a move."""

    asked: set
    confirmed: set
    stored: set


class CrowdTable:
    def __init__(self, channel, people, database, asked, rng):
        self.channel, self.people, self.rng = channel, people, rng
        self._database, self._asked = database, asked

    @property
    def board(self):
        public = (m for m in reversed(self.channel.messages) if not (m.private_to or m.deleted))
        return next((message.now for message in public if match_id(message.now)), None)

    async def step(self):
        live = f"kind = 'crowd' AND status = 'live' AND channel_id = {self.channel.id}"
        if rows := await sql(self._database, f"SELECT * FROM matches WHERE {live}"):
            row, shown = rows[0], self.board
            if not shown or (match_id(shown), moves(shown)) != (
                row["id"],
                (*row["moves"].split(),),
            ):
                shown = await self._bring_back(row)  # A fault or a kill has left it behind.
            await self._turn(shown if shown and buttons(shown, "vote") else None)
            return
        game, options = self.rng.choice(_VARIANTS)
        host, level = self.rng.choice(self.people), self.rng.choice(("easy", "medium", "hard"))
        sent = host.slash(self.channel, f"{game} crowd", difficulty=level, vote="1 hour", **options)
        await sent.answered()
        await asyncio.sleep(0.3)

    async def finish(self, row):
        """After one more turn, whoever started the match ends it."""
        await self._turn(await self._bring_back(row))
        starter = await self._starter(row)
        if (await stored(self._database, row["id"]))["status"] == "live":
            sent = starter.slash(self.channel, f"{row['game']} resign", match=row["id"])
            if question := await shown_by(sent, "confirm-end-crowd"):
                await starter.click(question, "End").answered()
        while (await stored(self._database, row["id"]))["status"] == "live":  # noqa: ASYNC110
            await asyncio.sleep(0.1)

    async def _starter(self, row):
        query = f"SELECT user_id FROM crowd_starters WHERE match_id = {row['id']}"
        return self.channel.discord.users[(await sql(self._database, query))[0]["user_id"]]

    async def _bring_back(self, row):
        sent = (await self._starter(row)).slash(
            self.channel, f"{row['game']} board", match=row["id"]
        )
        return await shown_by(sent, "vote")

    async def _turn(self, shown):
        """Some vote, and then the hour is made to pass."""
        if not shown:
            await asyncio.sleep(0.2)
            return
        await asyncio.gather(*(self._vote(shown, v) for v in self.rng.sample(self.people, _VOTERS)))
        number = match_id(shown)
        running = f"id = {number} AND status = 'live' AND NOT vote_waiting"
        due = f"deadline = {now()}"
        await sql(self._database, f"UPDATE matches SET {due} WHERE {running}")
        for _ in range(30):  # A sweep comes within five seconds, unless the bot is killed.
            await asyncio.sleep(0.2)
            if moves(shown.message.now) != moves(shown):
                return

    async def _vote(self, shown, voter):
        """Most vote once, and some then change their minds."""
        keypad = await shown_by(voter.click(shown, "Vote"), "vote-pick")
        for _ in range(self.rng.choice((2, 2, 4)) if keypad else 0):
            keypad = keypad.message.now
            halves = [b for b in buttons(keypad, "vote-pick") if b.argument not in ("", "back")]
            if not (choices := buttons(keypad, "vote-for") or halves):
                return
            button = self.rng.choice(choices)
            if button.verb == "vote-for":
                self._asked.add((button.match_id, len(moves(keypad)), voter.id, button.argument))
            await voter.click(keypad, custom_id=button.custom_id).answered()


async def gather_votes(database, asked, versions):
    rows = await sql(database, "SELECT * FROM crowd_votes")
    confirmed = {
        (match_id(shown), len(moves(shown)), shown.message.private_to.id, found[1])
        for shown in versions
        if (found := re.search("Your vote is `(.+?)`", shown.content))
    }
    return Votes(
        asked, confirmed, {(r["match_id"], r["turn"], r["user_id"], r["move"]) for r in rows}
    )


def wrong_votes(evidence):
    """No vote is made up, and a confirmed one gives way only to the same person's next."""
    votes = evidence.votes
    for vote in votes.stored - votes.asked:
        yield f"Nobody cast the stored vote {vote}"
    for voter in {vote[:3] for vote in votes.confirmed} - {vote[:3] for vote in votes.stored}:
        yield f"The confirmed vote of {voter} is not stored"


def unpopular_moves(evidence):
    tallies = defaultdict(Counter)
    for number, turn, _, move in evidence.votes.stored:
        tallies[number, turn][move] += 1
    for number, row in evidence.matches.items():
        for turn, move in enumerate(row["moves"].split()):
            tally = tallies[number, turn]
            by_the_crowd = row["kind"] == "crowd" and turn % 2 == row["host"]
            if by_the_crowd and tally[move] < max(tally.values(), default=1):
                yield f"Match {number} holds {move}, though the votes were {dict(tally)}"
