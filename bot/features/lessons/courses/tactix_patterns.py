"""What a TacTix move does, in the terms of the course, and its exercises."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import cast

from bot.engine.tactix.insight import are_lone, has_twin_islands, is_mirrored
from bot.features.lessons.courses.study import Pattern, Setup, Study
from bot.games import rules_for
from bot.games.grid import Run, chips_of
from bot.games.notation import Cell
from bot.games.rules import replay
from bot.games.shapes import Shape
from bot.games.tactix import TactixRules
from bot.games.taking import Last, RuleSet, Taking


def _taking(study: Study) -> Taking:
    return cast(TactixRules, study.rules).taking


def _left(study: Study, move: Run) -> int:
    return int(study.position.chips ^ move.chips)


def _leaves(last: Last, test: Callable[[int], bool]) -> Pattern:
    """Under this ending, the move leaves some chips, and they pass ``test``."""

    def fits(study: Study, move: Run) -> bool:
        left = _left(study, move)
        return _taking(study).last is last and left > 0 and test(left)

    return fits


def beats_greed(study: Study, move: Run) -> bool:
    """It wins, and no longest run does."""
    longest = max(run.length for run in study.rules.moves(study.position))
    return move in study.right and all(run.length < longest for run in study.right)


def beats_pile_rule(study: Study, move: Run) -> bool:
    """It wins, and each move that leaves a multiple of 4 loses. There is such a move."""
    if _taking(study) != Taking(RuleSet.GAME_1, Last.WINS):
        return False
    spare = study.position.chips.bit_count() % 4
    return (
        any(run.length == spare for run in study.rules.moves(study.position))
        and move in study.right
        and all(run.length != spare for run in study.right)
    )


def leaves_a_group(study: Study, move: Run) -> bool:
    return not are_lone(_left(study, move))


even_lone_chips = _leaves(Last.WINS, lambda left: left.bit_count() % 2 == 0 and are_lone(left))
odd_lone_chips = _leaves(Last.LOSES, lambda left: left.bit_count() % 2 == 1 and are_lone(left))
mirrors = _leaves(Last.WINS, is_mirrored)
twin_groups = _leaves(Last.WINS, lambda left: left.bit_count() % 2 == 0 and has_twin_islands(left))


@dataclass(frozen=True, slots=True)
class Scattered:
    """TacTix with one of ``counts`` chips at random on a grid. ``rules`` begins the variant."""

    rules: str
    rows: int
    columns: int
    counts: tuple[int, ...]

    def __call__(self, rng: Random) -> Setup:
        grid = [Cell(row, column) for row in range(self.rows) for column in range(self.columns)]
        chips = chips_of(rng.sample(grid, rng.choice(self.counts)))
        pattern = Shape(self.rows, self.columns, chips).pattern(chips)
        return Setup(rules_for(f"{self.rules}:{pattern}"))


@dataclass(frozen=True, slots=True)
class Mirrored:
    """One of the TacTix ``variants``, after a few moves that were answered by their images."""

    variants: tuple[str, ...]

    def __call__(self, rng: Random) -> Setup:
        """It ends on a move to answer, or with the centre chip still to be taken."""
        rules = rules_for(rng.choice(self.variants))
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
