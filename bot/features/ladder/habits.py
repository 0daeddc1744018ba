"""The habits that the opponents are made of. Each says how much it likes a move."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.features.lessons.courses.study import Study
from bot.games.analysis import Value
from bot.games.ntt import Line, NttRules, lines

Habit = Callable[[Study, Any], float]

_WORTH = {Value.WIN: 1, Value.LOSS: -1}

# Any game


def _sees_the_end(when: Callable[[Study], bool]) -> Habit:
    return lambda study, move: when(study) and _WORTH.get(study.values[move], 0)


def with_few_choices(most: int) -> Habit:
    return _sees_the_end(lambda study: len(study.rules.moves(study.position)) <= most)


def wins_at_once(study: Study, move: Any) -> float:
    return _wins(study, study.position, move)


def gives_no_win(study: Study, move: Any) -> float:
    after = study.after(move)
    return not any(_wins(study, after, reply) for reply in study.rules.moves(after))


def _wins(study: Study, position: Any, move: Any) -> bool:
    result = study.rules.result(study.rules.play(position, move))
    return result is not None and result.winner is position.turn


# TacTix and Nim


def with_few_chips(most: int) -> Habit:
    return _sees_the_end(lambda study: _chips(study.rules, study.position) <= most)


def takes_least(study: Study, move: Any) -> float:
    return _chips(study.rules, study.after(move))


def takes_most(study: Study, move: Any) -> float:
    return -takes_least(study, move)


def leaves_even(study: Study, move: Any) -> float:
    return takes_least(study, move) % 2 == 0


def leaves_odd(study: Study, move: Any) -> float:
    return not leaves_even(study, move)


def shuns_the_last(study: Study, move: Any) -> float:
    """Plays as if the last chip lost."""
    return {0: -1, 1: 1}.get(_chips(study.rules, study.after(move)), 0)


def takes_from_a_row(study: Study, move: Any) -> float:
    return bool(move.first.row == move.last.row)


def takes_from_the_largest(study: Study, move: Any) -> float:
    return int(study.position.piles[move.pile])


def pairs_piles(study: Study, move: Any) -> float:
    piles = study.after(move).piles
    return any(pile and piles.count(pile) > 1 for pile in piles)


def _chips(rules: Any, position: Any) -> int:
    return int(rules.count(position))


# Numerical Tic-Tac-Toe

_NTT = NttRules()
ALL_LINES = lines(_NTT.size)
ROWS, ROWS_AND_COLUMNS, DIAGONALS = ALL_LINES[: _NTT.size], ALL_LINES[:-2], ALL_LINES[-2:]


def finishes(seen: Sequence[Line]) -> Habit:
    return lambda study, move: any(line in seen for line in _NTT.winning_lines(study.after(move)))


def guards(seen: Sequence[Line]) -> Habit:
    """Leaves none of those lines for the other player to finish."""
    return lambda study, move: not _open_lines(study, move, seen, own=False)


def lets_a_win_go(study: Study, move: Any) -> float:
    return not wins_at_once(study, move)


def sets_up_theirs(study: Study, move: Any) -> float:
    return _open_lines(study, move, ALL_LINES, own=False)


def sets_up_its_own(study: Study, move: Any) -> float:
    return _open_lines(study, move, ALL_LINES, own=True)


def shuns_its_own(study: Study, move: Any) -> float:
    return -sets_up_its_own(study, move)


def plays_highest(study: Study, move: Any) -> float:
    return int(move.number)


def _open_lines(study: Study, move: Any, seen: Sequence[Line], own: bool) -> int:
    """After the move, how many of those lines lack just a number that the one player holds."""
    after = study.after(move)
    held = _NTT.numbers(after, after.turn.other if own else after.turn)
    filled = ([after.cells[cell] for cell in line] for line in seen)
    return sum(numbers.count(0) == 1 and _NTT.target - sum(numbers) in held for numbers in filled)
