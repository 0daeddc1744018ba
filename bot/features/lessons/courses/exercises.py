"""Makes a lesson's exercises: draws positions until one turns on the lesson's idea."""

from dataclasses import dataclass
from random import Random
from typing import Any

from bot.engine.ntt.boards import after, placements
from bot.engine.ntt.tactics import safe_moves
from bot.engine.solvers import Solvers
from bot.features.lessons.courses.patterns import fits, fitting
from bot.features.lessons.courses.study import Study
from bot.features.lessons.lesson import (
    Exercises,
    Lesson,
    Mirrored,
    Pattern,
    Piled,
    Played,
    Scattered,
    Source,
)
from bot.games import rules_for
from bot.games.grid import Run, chips_of
from bot.games.notation import Cell
from bot.games.ntt import NttMove, NttRules
from bot.games.rules import AnyRules, replay
from bot.games.shapes import Shape
from bot.games.tactix import TactixRules

_LARGEST_PRESET_TAKE = 8
"""Taken chips stay in the picture, and many more would crowd out the pile."""


@dataclass(frozen=True, slots=True)
class Setup:
    rules: AnyRules
    moves: tuple[Any, ...] = ()

    def study(self, solvers: Solvers, find: tuple[Pattern, ...]) -> Study:
        """A learner who is asked only for a safe move need not see a distant win."""
        position = replay(self.rules, self.moves)[-1]
        draw_will_do = Pattern.SAFE_IS_ENOUGH in find
        return Study(solvers.solver(self.rules), self.rules, position, draw_will_do)


def generate(solvers: Solvers, lesson: Lesson, seed: int) -> Setup:
    """The same seed always gives the same exercise."""
    exercises, rng = lesson.exercises, Random(f"{lesson.id}:{seed}")
    while True:
        setup = _draw(exercises.source, rng)
        if _teaches(setup.study(solvers, exercises.find), exercises):
            return setup


def _teaches(study: Study, exercises: Exercises) -> bool:
    """The idea finds only right moves, and a blind guess is wrong at least half the time."""
    right = study.right
    if not 0 < 2 * len(right) <= len(study.values):
        return False
    enough = all if exercises.only_way else any
    if not enough(all(fits(study, move, each) for each in exercises.find) for move in right):
        return False
    return set(fitting(study, exercises.find)) <= set(right)


def _draw(source: Source, rng: Random) -> Setup:
    match source:
        case Played():
            return _played(source, rng)
        case Scattered():
            return _scattered(source, rng)
        case Mirrored():
            return _mirrored(source, rng)
        case Piled():
            return _piled(source, rng)


def _played(source: Played, rng: Random) -> Setup:
    rules, board, moves = NttRules(3), bytes(9), []
    for to_come in reversed(range(rng.choice(source.lengths))):
        options = placements(board) if source.slip and not to_come else safe_moves(board)
        if not options:
            break
        cell, number = rng.choice(options)
        board = after(board, (cell, number))
        moves.append(NttMove(rules.cell(cell), number))
    return Setup(rules, tuple(moves))


def _scattered(source: Scattered, rng: Random) -> Setup:
    grid = [Cell(row, column) for row in range(source.rows) for column in range(source.columns)]
    chips = chips_of(rng.sample(grid, rng.choice(source.counts)))
    pattern = Shape(source.rows, source.columns, chips).pattern(chips)
    return Setup(rules_for(f"{source.rules}:{pattern}"))


def _mirrored(source: Mirrored, rng: Random) -> Setup:
    """It ends on a move to answer, or with the centre chip still to be taken."""
    rules = rules_for(rng.choice(source.variants))
    assert isinstance(rules, TactixRules)
    rows, columns = rules.shape.rows, rules.shape.columns

    def image(run: Run) -> Run:
        return Run(*(Cell(rows - 1 - row, columns - 1 - column) for row, column in run[::-1]))

    def play_one() -> None:
        legal = rules.moves(replay(rules, moves)[-1])
        moves.append(rng.choice([run for run in legal if not run.chips & image(run).chips]))

    centre = Cell(rows // 2, columns // 2)
    odd = rows % 2 == columns % 2 == 1
    centre_first = odd and rng.random() < 0.5
    moves = [Run(centre, centre)] if centre_first else []
    for _ in range(rng.randint(1, 2)):
        play_one()
        moves.append(image(moves[-1]))
    if centre_first or not odd:
        play_one()
    return Setup(rules, tuple(moves))


def _piled(source: Piled, rng: Random) -> Setup:
    piles = rng.choices(source.sizes, k=rng.choice(source.counts))
    rules = rules_for(f"{source.rules}:{','.join(map(str, piles))}")
    moves: list[Any] = []
    for _ in range(rng.choice(source.lengths)):
        legal = rules.moves(replay(rules, moves)[-1])
        moves.append(rng.choice([move for move in legal if move.take <= _LARGEST_PRESET_TAKE]))
    return Setup(rules, tuple(moves))
