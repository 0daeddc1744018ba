"""Where TacTix puzzles are found: the more chips, the harder."""

from functools import partial
from random import Random

from bot.engine.puzzles import Candidate, Recipe
from bot.games.grid import chips_of, runs
from bot.games.notation import Cell
from bot.games.players import Level
from bot.games.rules import Options
from bot.games.shapes import cropped
from bot.games.tactix import TactixRules
from bot.games.taking import WITHOUT_DICE, Last, Taking

# The grid to scatter chips on, and how many. Up to 4 rows of 5, each chip gets a button.
_BOARDS = {
    Level.EASY: (3, 3, range(4, 7)),
    Level.MEDIUM: (4, 4, range(8, 12)),
    Level.HARD: (4, 5, range(12, 16)),
}


def recipe(level: Level, options: Options) -> Recipe:
    rows, columns, counts = _BOARDS[level]
    grid = [Cell(row, column) for row in range(rows) for column in range(columns)]
    return Recipe(partial(_draw, grid, counts), longest=lambda now: now.chips.bit_count())


def _draw(grid: list[Cell], counts: range, rng: Random) -> Candidate:
    """In games 2 and 3, a preset move sets the limit."""
    taking, count = Taking(rng.choice(WITHOUT_DICE), rng.choice(list(Last))), rng.choice(counts)
    taken = rng.randint(1, 3) if taking.factor else 0
    while True:
        shape = cropped(chips_of(rng.sample(grid, count + taken)))
        if not taken:
            return TactixRules(shape, taking), []
        if openings := [run for run in runs(shape.chips) if run.length == taken]:
            return TactixRules(shape, taking), [rng.choice(openings)]
