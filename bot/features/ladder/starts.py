"""Where a match on the ladder begins: a few moves into the usual game, with a win to be found."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass
from random import Random
from typing import Any

from bot.engine.solvers import Solvers
from bot.engine.starts import Start, winnable_start
from bot.features.matches.setups import Setup
from bot.games import GAMES
from bot.games.analysis import Value
from bot.games.rules import AnyRules, Seat

_DRAWS = 100


@dataclass(frozen=True, slots=True)
class Starts:
    """Those of one rung. They must outnumber the recent starts that a player is spared."""

    presets: tuple[int, ...]
    """How many moves may have been played."""
    winning: tuple[float, float] = (0, 1)
    """The least and the most of the player's first moves that keep the win, as shares."""
    least_moves: int = 0
    """That the player has to choose from."""


def find_start(
    solvers: Solvers, game: str, wanted: Starts | None, recent: Collection[Start], rng: Random
) -> tuple[Setup, Seat]:
    """A start, and the seat that can force a win from it. Without ``wanted``, the game's own
    fresh starts serve."""
    rules = GAMES[game].variant({}, rng)
    if wanted is None:
        start, seat = winnable_start(solvers, rules, Seat.FIRST, rng, recent)
        return Setup(start.variant, start.moves), seat
    seen = {_print(Setup(start.variant, start.moves)) for start in recent}
    while True:
        presets = rng.choice(wanted.presets)  # For many draws, or the rarer seat would seldom come.
        for _ in range(_DRAWS):
            setup = _played(rules, presets, rng)
            if _print(setup) not in seen and _suits(solvers, setup, wanted):
                return setup, setup.position.turn


def _played(rules: AnyRules, presets: int, rng: Random) -> Setup:
    position, played = rules.start(), list[Any]()
    while len(played) < presets and (moves := rules.moves(position)):
        played.append(rng.choice(moves))
        position = rules.play(position, played[-1])
    return Setup(rules.key, tuple(map(str, played)))


def _print(setup: Setup) -> Hashable:
    return setup.rules.fingerprint(setup.position)


def _suits(solvers: Solvers, setup: Setup, wanted: Starts) -> bool:
    """The player to move has a win, which takes more than one move."""
    rules, position, (least, most) = setup.rules, setup.position, wanted.winning
    if len(rules.moves(position)) < wanted.least_moves:
        return False
    values = solvers.solver(rules).score(position)
    wins = [move for move, value in values.items() if value is Value.WIN]
    at_once = any(rules.result(rules.play(position, move)) for move in wins)
    return bool(wins) and not at_once and least <= len(wins) / len(values) <= most
