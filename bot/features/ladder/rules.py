"""A match on the ladder, and how far a person has climbed."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from bot.engine.solver import AnySolver
from bot.features.coach.unaided import Unaided
from bot.features.ladder.opponents import NAMES, RUNGS, opponent
from bot.features.lessons.courses.study import Study
from bot.features.matches.kinds import Kind
from bot.features.matches.match import Match
from bot.games.players import Computer, Level
from bot.games.rules import AnyRules
from bot.text import Text, msg

_LAST_EASY = 3
"""Up to this rung, no opponent asks the solver."""


@dataclass(frozen=True)
class Rung(Kind, Unaided):
    name = "ladder"

    number: int = 1

    @classmethod
    def read(cls, row: Mapping[str, Any]) -> Self:
        return cls(row["rung"])

    def columns(self) -> dict[str, Any]:
        return {"rung": self.number}

    @property
    def is_top(self) -> bool:
        return self.number == RUNGS

    def computer(self, game: str) -> Computer:
        below_the_top = Level.EASY if self.number <= _LAST_EASY else Level.MEDIUM
        return Computer(Level.HARD if self.is_top else below_the_top, self.computer_name(game))

    def computer_name(self, game: str) -> Text:
        return NAMES[self.number - 1]

    def choose(
        self, solver: AnySolver, rules: AnyRules, position: Any, level: Level, rng: Random
    ) -> Any:
        study = Study(solver, rules, position)
        return rng.choice(opponent(rules.game, self.number).options(study, rng))

    def hint_costs(self, match: Match) -> bool:
        return not match.assisted

    def cost_of_help(self, match: Match) -> Text:
        return msg("With this help, a win in match #{number} climbs no rung.", number=match.id)


def climbs(match: Match) -> bool:
    return isinstance(match.kind, Rung) and match.won_by_host and not match.assisted


@dataclass(frozen=True, slots=True)
class Climb:
    """One person's, in one game."""

    game: str
    beaten: int = 0

    @property
    def rung(self) -> int:
        """The one to play now. The top may be played again."""
        return min(self.beaten + 1, RUNGS)

    @property
    def topped(self) -> bool:
        return self.beaten == RUNGS
