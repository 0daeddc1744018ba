"""A position that somebody has posted for others to solve, and how they have fared."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple, Self

from bot.features.coach.unaided import Unaided
from bot.features.matches.kinds import Kind
from bot.features.matches.match import Match
from bot.features.matches.setups import Setup
from bot.features.matches.venue import Venue
from bot.games.analysis import Value
from bot.games.outcome import Outcome, Reason
from bot.games.players import Human
from bot.games.rules import Seat
from bot.text import Text, msg

LONGEST_NOTE = 300


@dataclass(frozen=True)
class Assignment(Kind, Unaided):
    """An attempt at a problem, which it may outlive. A wrong move in it is played."""

    name = "problem"
    private = True

    id: int
    goal: Value
    """A win, or a draw where there is no more to be had."""

    @classmethod
    def read(cls, row: Mapping[str, Any]) -> Self:
        return cls(row["problem_id"], Value(row["problem_goal"]))

    def columns(self) -> dict[str, Any]:
        return {"problem_id": self.id, "problem_goal": self.goal.value}

    def cost_of_help(self, match: Match) -> Text:
        # Translators: {number} is the number of a posted problem.
        return msg(
            "This gives away problem #{number}, so its results will say that you had help.",
            number=self.id,
        )

    def met_by(self, outcome: Outcome | None, seat: Seat) -> bool:
        if outcome is None or outcome.reason is not Reason.PLAYED_OUT:
            return False
        return outcome.winner is seat or (outcome.winner is None and self.goal is Value.DRAW)


@dataclass(frozen=True, slots=True, kw_only=True)
class Problem:
    id: int = 0
    venue: Venue
    message_id: int | None = None
    author: Human
    setup: Setup
    goal: Value
    note: str = ""
    language: str | None = None
    """Its author's, where no server decides it."""
    created_at: datetime

    @property
    def stamp(self) -> int:
        """Tells it from another with its id, as after a restore from a backup."""
        return self.created_at.microsecond + self.created_at.second * 10**6


class Try(NamedTuple):
    player: Human
    solved: bool
    helped: bool


@dataclass(frozen=True, slots=True)
class Effort:
    """One person's tries, up to the first that solved the problem."""

    player: Human
    tries: int = 0
    solved: bool = False
    helped: bool = False


@dataclass(frozen=True, slots=True)
class Tally:
    attempts: int = 0
    efforts: tuple[Effort, ...] = ()
    """The solvers first: those without help, and then by their tries."""

    @classmethod
    def of(cls, tries: Iterable[Try]) -> "Tally":
        """``tries`` come oldest first."""
        efforts: dict[Human, Effort] = {}
        attempts = 0
        for player, solved, helped in tries:
            attempts += 1
            so_far = efforts.get(player, Effort(player))
            if not so_far.solved:
                so_far = Effort(player, so_far.tries + 1, solved, so_far.helped or helped)
            efforts[player] = replace(so_far, player=player)
        ranked = sorted(efforts.values(), key=lambda e: (not e.solved, e.helped, e.tries))
        return cls(attempts, tuple(ranked))

    @property
    def solvers(self) -> int:
        return sum(effort.solved for effort in self.efforts)

    def effort_of(self, player: Human) -> Effort:
        return next((each for each in self.efforts if each.player == player), Effort(player))
