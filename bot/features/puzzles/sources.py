"""Where the easiest and the hardest puzzles are found, beyond those for practice."""

from collections.abc import Callable
from random import Random

from bot.engine.solvers import Solvers
from bot.engine.starts import winnable_start
from bot.features.matches.setups import Setup
from bot.games import GAMES
from bot.games.grid import chips_of
from bot.games.nim import NimRules
from bot.games.notation import Cell
from bot.games.ntt import NttPosition, NttRules
from bot.games.shapes import Shape
from bot.games.tactix import TactixRules
from bot.games.taking import WITHOUT_DICE, Last, Taking


def _ntt(rng: Random) -> Setup:
    rules, moves = NttRules(3), list[str]()
    position = rules.start()
    for _ in range(rng.choice((6, 7, 7))):
        move = rng.choice(rules.moves(position))
        position = rules.play(position, move)
        if rules.result(position):
            return _ntt(rng)
        moves.append(str(move))
    return Setup(rules.key, tuple(moves))


def _taking(rng: Random) -> Taking:
    return Taking(rng.choice(WITHOUT_DICE), rng.choice(list(Last)))


def _tactix(rng: Random) -> Setup:
    rows, columns = rng.randint(2, 4), 4
    grid = [Cell(row, column) for row in range(rows) for column in range(columns)]
    chips = chips_of(rng.sample(grid, rng.randint(6, 2 * rows + 4)))
    return Setup(TactixRules(Shape(rows, columns, chips), _taking(rng)).key)


def _nim(rng: Random) -> Setup:
    count = rng.randint(2, 5)
    return Setup(NimRules(tuple(rng.choices(range(1, 16 // count + 2), k=count)), _taking(rng)).key)


SMALL_BOARDS: dict[str, Callable[[Random], Setup]] = {
    "ntt": _ntt,
    "tactix": _tactix,
    "nim": _nim,
}
"""Starts with few moves, which need not be won."""


def long_start(solvers: Solvers, game: str, rng: Random) -> Setup:
    """One whose win takes thought. It is on the usual board, which needs no compiled solver."""
    found, _ = winnable_start(solvers, GAMES[game].variant({}, rng), None, rng, ())
    return Setup(found.variant, found.moves)


def numbers_on(position: object) -> list[int]:
    """To the solver, a board with 10 − n for each number n is the same. To a person it is another
    puzzle, and 3×3 has too few long ones to do without those."""
    return sorted(position.cells) if isinstance(position, NttPosition) else []
