"""What differs between the games at the keyboard."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.games.errors import Unreadable
from bot.games.grid import Run
from bot.games.nim import NimMove
from bot.games.notation import LETTERS, tidy
from bot.games.ntt import NttMove
from bot.games.rules import Seat
from bot.text import ENGLISH, all_of, one_of


def _placings(moves: Sequence[NttMove]) -> str:
    cells = dict.fromkeys(move.cell for move in moves)
    numbers = dict.fromkeys(move.number for move in moves)
    return f"{ENGLISH(one_of(numbers))} on {ENGLISH(one_of(cells))}"


def _runs(moves: Sequence[Run]) -> str:
    longer = " ".join(str(run) for run in moves if run.length > 1)
    if not longer:
        return " ".join(map(str, moves))
    return f"any single chip, or {longer}"


def _takes(moves: Sequence[NimMove]) -> str:
    most = {pile: max(m.take for m in same) for pile, same in groupby(moves, lambda m: m.pile)}
    spans = (
        f"{LETTERS[p]}:1" + (f" to {LETTERS[p]}:{n}" if n > 1 else "") for p, n in most.items()
    )
    return ", ".join(spans)


@dataclass(frozen=True, slots=True)
class ConsoleGame:
    options: tuple[str, ...]
    sides: tuple[str, str]
    """What ``--side`` calls each seat."""
    usual_side: str
    possible: Callable[..., str]
    """Every legal move, in few words."""

    def check(self, name: str, options: Mapping[str, str | None]) -> None:
        for option, given in options.items():
            if given is not None and option not in self.options:
                own = ENGLISH(all_of(f"--{own}" for own in self.options))
                raise Unreadable(f"--{option} is not an option of {name}, which takes {own}.")

    def seat(self, side: str | None) -> Seat | None:
        """``None`` leaves it to a lot."""
        side = self.usual_side if side is None else tidy(side, "side")
        if side in self.sides:
            return Seat(self.sides.index(side))
        if side != "random":
            raise Unreadable(f"--side must be {ENGLISH(one_of([*self.sides, 'random']))}.")
        return None


CONSOLE_GAMES = {
    "ntt": ConsoleGame(("size", "position", "side"), ("odd", "even"), "odd", _placings),
    "tactix": ConsoleGame(
        ("rules", "last", "board", "position", "limit", "side", "mark"),
        ("first", "second"),
        "random",
        _runs,
    ),
    "nim": ConsoleGame(
        ("rules", "last", "piles", "position", "limit", "side"),
        ("first", "second"),
        "random",
        _takes,
    ),
}
