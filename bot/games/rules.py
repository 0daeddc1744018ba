"""What every game and every variant offers."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from bot.text import Text

ROLLS = (1, 2, 3)
"""What the die can show, each as likely as the others."""


class Seat(IntEnum):
    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Seat":
        return SEATS[1 - self]


SEATS = tuple(Seat)
"""Quicker to index than the class is to ask, which counts in a search."""


@dataclass(frozen=True, slots=True)
class Result:
    """How a finished position stands. No winner means a draw."""

    winner: Seat | None


class Position(Hashable, Protocol):
    @property
    def turn(self) -> Seat: ...


P = TypeVar("P", bound=Position)
M = TypeVar("M", bound=Hashable)

Options = Mapping[str, object]
"""Options as a person or a JSON line gave them. ``None`` counts as not given."""


class Rules(Protocol[P, M]):
    """One variant. Positions and moves are frozen values, and ``str(move)`` is its notation."""

    @property
    def game(self) -> str:
        """The name of the game in ``GAMES``."""

    @property
    def key(self) -> str:
        """Names the variant in the database, so its form never changes."""

    @property
    def title(self) -> Text:
        """The game and the variant in a few words."""

    @property
    def summary(self) -> Text:
        """The rules in a few plain sentences."""

    @property
    def goal(self) -> Text:
        """How to win, in one sentence."""

    @property
    def dice(self) -> bool:
        """Whether a roll comes before each move."""

    def side(self, seat: Seat, first_mark: str = "x") -> Text:
        """What a seat is called: Odd or Even, X or O, First or Second."""

    def start(self) -> P: ...

    def rolled(self, position: P, roll: int) -> P:
        """The position once the die shows ``roll``. Only for rules with dice."""

    def moves(self, position: P) -> tuple[M, ...]:
        """Every legal move, in a fixed order. None before a roll, or once play is over."""

    def play(self, position: P, move: M) -> P:
        """The position after ``move``. Raises ``IllegalMove``."""

    def result(self, position: P) -> Result | None:
        """``None`` while play goes on."""

    def prompt(self, position: P) -> Text:
        """What the mover may do now, in whole sentences that fit on a phone's board."""

    def read_move(self, text: str) -> M:
        """A move as a person typed it. Raises ``Unreadable``, or ``IllegalMove`` if it can
        never be played on this board."""

    def write_board(self, position: P) -> str:
        """The board in the notation that ``Game.read_position`` takes."""

    def fingerprint(self, position: P) -> Hashable:
        """Equal for boards that are symmetric images of each other."""


AnyRules = Rules[Any, Any]
R = TypeVar("R", bound=AnyRules)


class Opening(NamedTuple):
    """A variant, the preset moves and the first seat's mark."""

    rules: AnyRules
    moves: Sequence[Any] = ()
    first_mark: str = "x"


class Game(ABC, Generic[R]):
    """A family of variants."""

    name: str
    title: Text
    key_form: str
    """Matches a variant's key after the name and its colon. The groups are named as options."""
    winning_seat = Seat.FIRST
    """The one that can force a win from the usual start."""
    winning_seat_scores: float
    """Between equals, where one seat can force a win. The figure is fixed, so that no result bears
    on the rating of anyone who had no part in it."""
    fresh_starts_are_even = False
    """Whether best play draws from each fresh start between people."""

    @abstractmethod
    def variant(self, options: Options, rng: Random) -> AnyRules:
        """The variant that a player's options ask for. Raises ``Unreadable``."""

    @abstractmethod
    def from_key(self, parts: Sequence[str]) -> AnyRules:
        """The variant whose key is the game's name and ``parts``, joined by colons."""

    @abstractmethod
    def read_position(self, options: Options) -> tuple[AnyRules, Any]:
        """A typed position (``board`` and the game's options) with a variant that holds it."""

    @abstractmethod
    def opening(self, rules: R, position: Any) -> Opening:
        """How a match begins from an unfinished position without dice."""

    @abstractmethod
    def pack(self, rules: R, position: Any) -> str:
        """A position for a button to hold: at most 65 characters and no space. After any digits it
        begins with the name and a colon. Buttons live for ever, so the form never changes."""

    @abstractmethod
    def unpack(self, text: str) -> tuple[AnyRules, Any]:
        """Undoes ``pack``. Raises ``Unreadable``."""

    def is_standard(self, rules: R) -> bool:
        """Whether nobody can have made the board up to suit themselves."""
        return True

    def fair_rules(self, rules: R) -> AnyRules:
        """The nearest variant whose fresh starts suit a contest."""
        return rules

    def fresh_title(self, rules: R) -> Text:
        """What a variant is called while its fresh start has yet to be found."""
        return rules.title


def replay(
    rules: Rules[P, M], moves: Sequence[M], start: P | None = None, rolls: Sequence[int] = ()
) -> list[P]:
    """The position before each move, and then the one after the last.

    Position i shows ``rolls[i]``, unless play is over. A move whose roll is not given may take
    what any roll allows, so the moves alone are enough to draw the boards.
    """
    positions = [rules.start() if start is None else start]
    for i, move in enumerate(moves):
        if i < len(rolls):
            positions[i] = rules.rolled(positions[i], rolls[i])
        unknown = rules.dice and not rules.moves(positions[i])
        before = rules.rolled(positions[i], max(ROLLS)) if unknown else positions[i]
        positions.append(rules.play(before, move))
    if len(rolls) > len(moves) and not rules.result(positions[-1]):
        positions[-1] = rules.rolled(positions[-1], rolls[len(moves)])
    return positions
