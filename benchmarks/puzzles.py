"""Rated puzzles, played by models of people. ``--fit`` finds the weights of their ratings.

Targets: ratings follow skill at 0.9 after 30 puzzles, people settle at 55% to 80% solved, and the
next puzzle is ready within 0.3 s at p95.
"""

import math
import sys
from dataclasses import dataclass
from functools import cache
from random import Random
from statistics import correlation, fmean, quantiles
from time import process_time
from typing import Any

import numpy as np

from benchmarks.models import Model
from bot.engine.solvers import Solvers
from bot.features.puzzles.grading import Graded, Stock, drawn, is_blunder
from bot.features.puzzles.rated import PuzzleRating
from bot.games import GAMES
from bot.games.analysis import Value
from bot.games.players import Level
from bot.games.rules import AnyRules

PEOPLE = 640
SKILLS = (0.3, 0.45, 0.6, 0.9)
NEWCOMER = 0.75
"""The skill to which the fit gives a newcomer's rating."""
SOLVERS = Solvers()


@cache
def _considered(rules: AnyRules, position: Any, careful: bool) -> dict[Any, Value]:
    solver = SOLVERS.solver(rules)
    return {
        move: value
        for move, value in solver.score(position).items()
        if not careful or value is Value.WIN or not is_blunder(solver, rules, position, move)
    }


@dataclass(frozen=True)
class Person:
    skill: float
    careful: bool
    """Whether, on half their turns, they rule out the moves that lose at once."""

    def solves(self, puzzle: Graded, rng: Random) -> bool:
        """Plays it out against Hard."""
        rules, position = puzzle.setup.rules, puzzle.setup.position
        while not rules.result(position):
            values = _considered(rules, position, self.careful and rng.random() < 0.5)
            move = Model(self.skill).move(values, rng)
            if values[move] is not Value.WIN:
                return False
            position = rules.play(position, move)
            if not rules.result(position):
                reply = SOLVERS.solver(rules).choose(position, Level.HARD, rng)
                position = rules.play(position, reply)
        return True


def fit(rng: Random) -> None:
    """A logistic regression of who solved what, on the person's skill and the puzzle's traits."""
    skills, rows, solved = (NEWCOMER, *SKILLS), [], []
    for game in GAMES:
        for _ in range(120):
            for puzzle in drawn(SOLVERS, game, rng, rng.randrange(1000, 1800)):
                for skill in skills * 2:
                    rows.append([-t for t in puzzle.traits] + [skill == s for s in SKILLS])
                    solved.append(Person(skill, True).solves(puzzle, rng))
    x, y = np.array(rows, float), np.array(solved, float)
    weights = np.zeros(x.shape[1])
    for _ in range(10):
        chance = 1 / (1 + np.exp(-x @ weights))
        weights += np.linalg.solve((x.T * chance * (1 - chance)) @ x, x.T @ (y - chance))
    base, *others = (round(w * 400 / math.log(10)) for w in weights[: -len(SKILLS)])
    print(f"From {len(y)} attempts: WEIGHTS = {(base + PuzzleRating().rating, *others)}")


def play(
    person: Person, count: int, stock: Stock, rng: Random, waits: list[float]
) -> list[PuzzleRating]:
    """The rating after each number of puzzles."""
    ratings, seen = [PuzzleRating()], set[str]()
    for _ in range(count):
        start = process_time()
        puzzle = stock.near(ratings[-1].suited, seen, rng)
        waits.append(process_time() - start)
        seen.add(puzzle.mark)
        ratings.append(ratings[-1].after(puzzle.rating, person.solves(puzzle, rng)))
    return ratings


def measure(game: str, rng: Random) -> bool:
    stock, waits = Stock(SOLVERS, game), list[float]()
    skills = [0.3 + 0.65 * n / (PEOPLE - 1) for n in range(PEOPLE)]
    ratings = [play(Person(s, True), 30, stock, rng, waits)[-1].rating for s in skills]
    follows, shares = correlation(skills, ratings), []
    for skill in SKILLS:
        runs = [play(Person(skill, bool(n % 2)), 130, stock, rng, waits) for n in range(24)]
        shares.append(fmean((run[-1].solved - run[30].solved) / 100 for run in runs))
    unstocked = list[float]()
    for rating in ratings[::16]:  # As for the first person after a restart.
        start = process_time()
        Stock(SOLVERS, game).near(PuzzleRating(rating).suited, (), rng)
        unstocked.append(process_time() - start)
    p95, first = (quantiles(each, n=20)[-1] for each in (waits, unstocked))
    solved = ", ".join(f"{share:.1%}" for share in shares)
    print(
        f"{game:7} follows skill at {follows:.3f}; solved {solved}; "
        f"p95 {p95 * 1000:.0f} ms, and {first * 1000:.0f} ms with an empty stock",
        flush=True,
    )
    return follows >= 0.9 and all(0.55 <= share <= 0.8 for share in shares) and p95 <= 0.3


if __name__ == "__main__":
    if "--fit" in sys.argv:
        fit(Random(0))
    elif missed := [game for game in GAMES if not measure(game, Random(1))]:
        raise SystemExit(f"A target was missed in {', '.join(missed)}.")
