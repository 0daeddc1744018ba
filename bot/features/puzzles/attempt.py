"""A puzzle as a kind of match."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Self

from bot.features.coach.unaided import Unaided
from bot.features.matches.errors import MatchOver, WrongTry
from bot.features.matches.kinds import Kind
from bot.features.matches.match import Match
from bot.games.players import Level
from bot.text import Text, msg

MOST_WRONG_TRIES = 2
"""In a daily puzzle that adds to a streak."""


class PuzzleOver(MatchOver):
    template = msg("That puzzle is over; `/{game} puzzle` with a `difficulty` gives a new one.")


@dataclass(eq=False)
class Slipped(WrongTry):
    """The move gives a puzzle's win away."""

    answer: str | None
    """The computer's refutation; ``None`` if the move itself ends the match."""
    draws: bool

    @property
    def words(self) -> Text:
        if self.answer is None:
            return msg("That move lets the win slip at once, so it was not played; try another.")
        if self.draws:
            return msg(
                "That move lets the win slip, as I would answer `{move}` and hold a draw, so it "
                "was not played; try another.",
                move=self.answer,
            )
        return msg(
            "That move lets the win slip, as I would answer `{move}` and win, so it was not "
            "played; try another.",
            move=self.answer,
        )


@dataclass(frozen=True)
class Attempt(Kind, Unaided):
    """One person's go at a puzzle, in which a move is played only if it keeps the win."""

    name = "puzzle"
    listed_as = msg("#{number} Puzzle")
    private = True
    undo = False
    drawn = True
    over = PuzzleOver

    day: date | None = None
    """Of a daily puzzle."""
    late: bool = False
    """It was begun after that day."""
    level: Level | None = None
    """Of a practice puzzle."""
    slips: tuple[int, ...] = ()
    """For each wrong try, how many moves stood on the board."""
    missed: bool = False
    """That day's puzzle took too many wrong tries, here or in another server."""

    @classmethod
    def read(cls, row: Mapping[str, Any]) -> Self:
        level = row["puzzle_level"] and Level(row["puzzle_level"])
        slips = tuple(map(int, row["slips"].split()))
        return cls(row["puzzle_day"], row["puzzle_late"], level, slips, row["puzzle_missed"])

    def columns(self) -> dict[str, Any]:
        return {
            "puzzle_day": self.day,
            "puzzle_late": self.late,
            "puzzle_missed": self.missed,
            "puzzle_level": self.level and self.level.value,
            "slips": " ".join(map(str, self.slips)),
        }

    def hint_costs(self, match: Match) -> bool:
        return keeps_streak(match)

    def cost_of_help(self, match: Match) -> Text:
        if keeps_streak(match):
            return msg(
                "This gives away the puzzle of {day}, so solving it will not add to your streak.",
                day=self.day,
            )
        return msg("This gives away your open puzzle, which will count as solved with a hint.")


def keeps_streak(match: Match) -> bool:
    """Whether solving this puzzle adds to a streak."""
    attempt = Attempt.of(match)
    return bool(attempt and attempt.day and not (attempt.late or attempt.missed or match.assisted))


def slipped(match: Match) -> Match:
    """After a wrong try."""
    attempt = match.kind
    assert isinstance(attempt, Attempt)
    slips = *attempt.slips, len(match.moves)
    missed = attempt.missed or bool(attempt.day and len(slips) > MOST_WRONG_TRIES)
    return replace(match, kind=replace(attempt, slips=slips, missed=missed))
