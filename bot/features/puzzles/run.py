"""A run: one match whose position gives way to the next puzzle at every move."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Self

from bot.features.coach.unaided import Unaided
from bot.features.matches.errors import MatchOver
from bot.features.matches.kinds import Kind
from bot.features.matches.match import Match
from bot.features.puzzles.grading import Graded
from bot.text import Text, msg

RUN_MINUTES = 3
MISSES = 3
_FIRST_RATING = 1050
_HARDER_BY = 30


class RunOver(MatchOver):
    template = msg("That run is over; `/{game} puzzle difficulty:run` starts another.")


@dataclass(frozen=True)
class Run(Kind, Unaided):
    name = "puzzle-run"
    listed_as = msg("#{number} Puzzle run")
    private = True
    undo = False
    drawn = True
    over = RunOver

    results: tuple[bool, ...] = ()
    """Whether each puzzle so far was solved."""
    seen: tuple[str, ...] = ()
    """Their marks, and that of the one on the board."""
    difficulty: int = 0
    """The rating of the one on the board."""
    missed: str = ""
    """A move that would have won the last puzzle, if that was missed."""
    best: int = 0
    """The player's, before this run."""

    @classmethod
    def read(cls, row: Mapping[str, Any]) -> Self:
        state = json.loads(row["puzzle_state"])
        return cls(**state | {name: tuple(state[name]) for name in ("results", "seen")})

    def columns(self) -> dict[str, Any]:
        return {"puzzle_state": json.dumps(asdict(self))}

    @property
    def time_for_a_move(self) -> timedelta:
        """For all of them, since no move sets a new deadline."""
        return timedelta(minutes=RUN_MINUTES)

    @property
    def solved(self) -> int:
        return sum(self.results)

    @property
    def misses_left(self) -> int:
        return MISSES - self.results.count(False)

    @property
    def suited(self) -> int:
        """The rating of the puzzle to set next."""
        return _FIRST_RATING + _HARDER_BY * self.solved

    def may_follow(self, puzzle: Graded) -> bool:
        return puzzle.rating >= self.difficulty and not puzzle.choices[0].is_easy_to_guess

    def answered(self, missed: str) -> "Run":
        return replace(self, results=(*self.results, not missed), missed=missed)

    def at(self, puzzle: Graded) -> "Run":
        return replace(self, seen=(*self.seen, puzzle.mark), difficulty=puzzle.rating)

    def hint_costs(self, match: Match) -> bool:
        return not match.assisted

    def cost_of_help(self, match: Match) -> Text:
        return msg("This gives away a puzzle of your run, so the run cannot count as your best.")


def moved_on(match: Match, run: Run, puzzle: Graded | None, now: datetime) -> Match:
    """With the next puzzle on the board, or ended if there is to be none."""
    if puzzle is None:
        return replace(match, kind=run).run_out(now)
    seat, (person,) = puzzle.setup.position.turn, match.people
    return replace(
        match.from_start(puzzle.setup.variant, puzzle.setup.moves),
        kind=run.at(puzzle),
        players=(match.computer, person) if seat else (person, match.computer),
        host=seat,
        version=match.version + 1,
        changed_at=now,
    )
