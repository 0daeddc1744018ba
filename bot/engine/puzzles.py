"""Puzzles: positions drawn at random until the solver proves a narrow win.

A game's ``puzzles.recipe(level, options)`` says where to look for them.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache
from hashlib import sha256
from importlib import import_module
from itertools import islice
from random import Random
from typing import Any

from bot.engine.engines import ENGINES
from bot.engine.solvers import Solvers
from bot.games.analysis import Puzzle, Value
from bot.games.players import Level
from bot.games.rules import AnyRules, Options, replay

_DAILY_LEVELS = (Level.MEDIUM, Level.HARD)
_BATCH = 46
"""How many daily puzzles of one level are found at a time: enough for 92 days."""
_GROUPS = 5
"""Batches that draw on the same group of boards have four others between them: 368 days."""
MOST_DAILY_MOVES = 6
"""With fewer, Nim has too few positions for a year."""
_MOST_DRAWS = 200_000

Candidate = tuple[AnyRules, Sequence[Any]]
"""A variant and its preset moves."""


@dataclass(frozen=True, slots=True)
class Recipe:
    """Positions of one difficulty, all small enough to solve exactly at once.

    A game's medium and hard recipes must not give the same puzzle, or symmetric images of one.
    """

    draw: Callable[[Random], Candidate]
    in_two: bool | None = None
    """Whether the player's second move must end the match, or must not be able to."""
    draw_daily: Callable[[Random], Candidate] | None = None
    """Where ``draw`` seldom gives a short puzzle."""
    most_moves: int | None = None
    """The player can win with so many, against the longest defence."""
    longest: Callable[[Any], int] | None = None
    """How many more moves a match can last at most, which saves most of that search."""


def daily_puzzle(solvers: Solvers, game: str, day: date) -> Puzzle:
    """The same in every process, and unlike that of any day less than 365 away.

    Medium and hard days alternate. A level's puzzles are found a batch at a time, with no repeat
    inside a batch. To rule out repeats between batches without storing them, a hash sorts every
    board into one of five groups, symmetric boards into the same one. Batch 0 draws only on group
    0, batch 1 on group 1, and so on round, so a board cannot return for four whole batches.
    """
    count, level = divmod(day.toordinal(), len(_DAILY_LEVELS))
    batch, place = divmod(count, _BATCH)
    return _batch(solvers, game, _DAILY_LEVELS[level], batch)[place]


def practice_puzzle(
    solvers: Solvers, game: str, level: Level, rng: Random, options: Options
) -> Puzzle:
    """Raises ``Unreadable`` for an option that the game refuses."""
    return next(_puzzles(solvers, _recipe(game, level, options), rng, lambda board: True))


@lru_cache(maxsize=12)
def _batch(solvers: Solvers, game: str, level: Level, number: int) -> tuple[Puzzle, ...]:
    def in_group(board: Hashable) -> bool:
        return int.from_bytes(sha256(repr(board).encode()).digest()) % _GROUPS == number % _GROUPS

    rng = Random(f"{game} {level} {number}")
    usual = _recipe(game, level, {})
    short = replace(usual, draw=usual.draw_daily or usual.draw, most_moves=MOST_DAILY_MOVES)
    found = list(islice(_puzzles(solvers, short, rng, in_group), _BATCH))
    rng.shuffle(found)  # Or the common kinds, which are found first, would fill the early days.
    return tuple(found)


def _recipe(game: str, level: Level, options: Options) -> Recipe:
    recipe: Recipe = import_module(f"{ENGINES[game].package}.puzzles").recipe(level, options)
    return recipe


def _puzzles(
    solvers: Solvers, recipe: Recipe, rng: Random, wanted: Callable[[Hashable], bool]
) -> Iterator[Puzzle]:
    """No two have the same board, whatever their rules."""
    seen = set()
    for _ in range(_MOST_DRAWS):
        rules, moves = recipe.draw(rng)
        position = replay(rules, moves)[-1]
        board = rules.fingerprint(position)
        if board in seen or not wanted(board):
            continue
        if not _is_puzzle(solvers, rules, position, recipe.in_two):
            continue
        if not recipe.most_moves or _is_short(solvers, rules, position, recipe):
            seen.add(board)
            yield Puzzle(rules.key, tuple(map(str, moves)))
    raise RuntimeError(f"Too few puzzles turned up in {_MOST_DRAWS} positions.")


def _is_puzzle(solvers: Solvers, rules: AnyRules, position: Any, in_two: bool | None) -> bool:
    solver = solvers.solver(rules)
    solution = solver.solve(position)
    if solution.value is not Value.WIN or not 1 <= len(solution.best) <= 2:
        return False
    if any(wins_at_once(rules, position, move) for move in solution.best):
        return False
    scores = solver.score(position)  # On a large board, ``best`` need not be complete.
    keys = _keys(scores)
    easy_to_guess = 2 * len(keys) >= len(scores)
    if Value.UNKNOWN in scores.values() or len(keys) > 2 or easy_to_guess:
        return False
    if any(wins_at_once(rules, position, move) for move in keys):
        return False
    return in_two is None or in_two == any(_wins_in_two(rules, position, move) for move in keys)


def _is_short(solvers: Solvers, rules: AnyRules, start: Any, recipe: Recipe) -> bool:
    solver = solvers.solver(rules)

    @cache
    def wins(position: Any, left: int) -> bool:
        if result := rules.result(position):
            return result.winner is start.turn
        mine = position.turn is start.turn
        if recipe.longest and (recipe.longest(position) + mine) // 2 <= left:
            return True  # Only positions that the player wins are reached.
        if mine and not left:
            return False
        moves = _keys(solver.score(position)) if mine else rules.moves(position)
        reached = [rules.play(position, move) for move in moves]
        if recipe.longest:  # The quickest wins and the slowest defences are likeliest to decide.
            reached.sort(key=recipe.longest, reverse=not mine)
        return (any if mine else all)(wins(after, left - mine) for after in reached)

    return wins(start, recipe.most_moves)


def _keys(scores: Mapping[Any, Value]) -> list[Any]:
    return [move for move, value in scores.items() if value is Value.WIN]


def wins_at_once(rules: AnyRules, position: Any, move: Any) -> bool:
    """Whether ``move`` wins, or leaves only a reply that loses, such as the last chip."""
    after = rules.play(position, move)
    result = rules.result(after)
    if result is None and len(replies := rules.moves(after)) == 1:
        result = rules.result(rules.play(after, replies[0]))
    return result is not None and result.winner is position.turn


def _wins_in_two(rules: AnyRules, position: Any, move: Any) -> bool:
    after = rules.play(position, move)
    return all(
        any(wins_at_once(rules, reached, finish) for finish in rules.moves(reached))
        for reached in (rules.play(after, reply) for reply in rules.moves(after))
    )
