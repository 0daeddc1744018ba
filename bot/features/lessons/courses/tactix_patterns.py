"""What a TacTix move does, in the terms of the course."""

from collections.abc import Callable
from typing import cast

from bot.engine.tactix.insight import are_lone, has_twin_islands, is_mirrored
from bot.features.lessons.courses.study import Study
from bot.features.lessons.lesson import Pattern
from bot.games.grid import Run
from bot.games.tactix import TactixRules
from bot.games.taking import Last, RuleSet, Taking


def _taking(study: Study) -> Taking:
    return cast(TactixRules, study.rules).taking


def _left(study: Study, move: Run) -> int:
    return int(study.position.chips ^ move.chips)


def _leaves(last: Last, test: Callable[[int], bool]) -> Callable[[Study, Run], bool]:
    """Under this ending, the move leaves some chips, and they pass ``test``."""

    def fits(study: Study, move: Run) -> bool:
        left = _left(study, move)
        return _taking(study).last is last and left > 0 and test(left)

    return fits


def _beats_greed(study: Study, move: Run) -> bool:
    """It wins, and no longest run does."""
    longest = max(run.length for run in study.rules.moves(study.position))
    return move in study.right and all(run.length < longest for run in study.right)


def _beats_pile_rule(study: Study, move: Run) -> bool:
    """It wins, and each move that leaves a multiple of 4 loses. There is such a move."""
    if _taking(study) != Taking(RuleSet.GAME_1, Last.WINS):
        return False
    spare = study.position.chips.bit_count() % 4
    return (
        any(run.length == spare for run in study.rules.moves(study.position))
        and move in study.right
        and all(run.length != spare for run in study.right)
    )


TESTS: dict[Pattern, Callable[[Study, Run], bool]] = {
    Pattern.TAKES_LAST: lambda study, move: not _left(study, move),
    Pattern.TAKES_ONE: lambda study, move: move.length == 1,
    Pattern.EVEN_LONE_CHIPS: _leaves(
        Last.WINS, lambda left: left.bit_count() % 2 == 0 and are_lone(left)
    ),
    Pattern.ODD_LONE_CHIPS: _leaves(
        Last.LOSES, lambda left: left.bit_count() % 2 == 1 and are_lone(left)
    ),
    Pattern.BEATS_GREED: _beats_greed,
    Pattern.BEATS_PILE_RULE: _beats_pile_rule,
    Pattern.MIRRORS: _leaves(Last.WINS, is_mirrored),
    Pattern.TWIN_GROUPS: _leaves(
        Last.WINS, lambda left: left.bit_count() % 2 == 0 and has_twin_islands(left)
    ),
    Pattern.LEAVES_A_GROUP: lambda study, move: not are_lone(_left(study, move)),
}
