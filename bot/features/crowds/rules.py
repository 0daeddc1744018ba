"""How a crowd chooses its moves: the time for a vote, the count, and who voted well.

Like a match's own, each transition that votes and time make is pure.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from random import Random
from typing import Any, NamedTuple, Self

from bot.features.matches.clocks.rules import IDLE_LIMIT
from bot.features.matches.kinds import Kind
from bot.features.matches.match import Match
from bot.games.players import CROWD, Human


class VoteTime(StrEnum):
    FIFTEEN_SECONDS = "15 seconds"
    ONE_MINUTE = "1 minute"
    ONE_HOUR = "1 hour"
    ONE_DAY = "1 day"

    @property
    def length(self) -> timedelta:
        return _LENGTHS[self]


_LENGTHS = {
    VoteTime.FIFTEEN_SECONDS: timedelta(seconds=15),
    VoteTime.ONE_MINUTE: timedelta(minutes=1),
    VoteTime.ONE_HOUR: timedelta(hours=1),
    VoteTime.ONE_DAY: timedelta(days=1),
}


@dataclass(frozen=True)
class Poll(Kind):
    """A channel's match against the computer."""

    name = "crowd"
    open_to_all = True
    undo = False

    time: VoteTime
    waiting: bool = False
    """The time ran out with no vote, and runs again from the first."""

    @classmethod
    def read(cls, row: Mapping[str, Any]) -> Self:
        return cls(VoteTime(row["vote_time"]), row["vote_waiting"])

    def columns(self) -> dict[str, Any]:
        return {"vote_time": self.time.value, "vote_waiting": self.waiting}

    @property
    def time_for_a_move(self) -> timedelta:
        return self.time.length


class Vote(NamedTuple):
    voter: Human
    turn: int
    """How many moves stood on the board."""
    move: str


@dataclass(frozen=True, slots=True)
class Tally:
    """The votes of one turn."""

    counts: Mapping[str, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def ranked(self) -> list[tuple[str, int]]:
        return sorted(self.counts.items(), key=lambda entry: (-entry[1], entry[0]))

    @property
    def leaders(self) -> list[str]:
        most = max(self.counts.values(), default=0)
        return [move for move, votes in self.ranked if votes == most]

    def choose(self, rng: Random) -> str:
        return rng.choice(self.leaders)


class Voter(NamedTuple):
    player: Human
    best: int
    """How many of their votes were for a best move."""
    judged: int


def rank_voters(votes: Iterable[Vote], is_best: Mapping[tuple[int, str], bool]) -> list[Voter]:
    """By their votes for a best move, and then by their fewest other votes.

    ``is_best`` holds each turn and move that could be judged.
    """
    best, judged, newest = Counter[Human](), Counter[Human](), {}
    for voter, turn, move in sorted(votes, key=lambda vote: vote.turn):
        newest[voter.id] = voter
        if (turn, move) in is_best:
            judged[voter] += 1
            best[voter] += is_best[turn, move]
    voters = (Voter(newest[voter.id], best[voter], count) for voter, count in judged.items())
    return sorted(voters, key=lambda voter: (-voter.best, voter.judged, voter.player.id))


def legal_vote(match: Match, text: str) -> str:
    """The move in its one notation, so that votes for it add up."""
    match.require_turn(CROWD)
    move = match.rules.read_move(text)
    match.rules.play(match.position, move)
    return str(move)


def after_a_vote(match: Match, now: datetime) -> Match:
    """The version stays, so that the other voters' keypads go on working."""
    assert isinstance(match.kind, Poll)
    if not match.kind.waiting:
        return replace(match, changed_at=now)
    poll = replace(match.kind, waiting=False)
    return replace(match, changed_at=now, kind=poll, deadline=now + poll.time.length)


def at_the_deadline(match: Match, tally: Tally, rng: Random, now: datetime) -> Match:
    assert isinstance(match.kind, Poll)
    if tally.total:
        return match.play(CROWD, tally.choose(rng), now)
    if match.kind.waiting:
        return match.run_out(now)
    poll = replace(match.kind, waiting=True)
    return replace(match, changed_at=now, kind=poll, deadline=now + IDLE_LIMIT)
