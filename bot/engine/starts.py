"""Fresh starts: positions that nobody has learnt by heart, each with a proved value.

A game's ``starts.candidates(solvers, rules, winner, rng)`` yields its own, in random
order. With no ``winner`` they suit a contest between people; otherwise that seat can force a win.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from importlib import import_module
from itertools import chain
from random import Random
from typing import Any

from bot.engine.engines import ENGINES
from bot.engine.solvers import Solvers
from bot.games import rules_for
from bot.games.rules import AnyRules, Seat, replay

_NEARLY_EVEN = 0.03
_LEAST_LEAD = 0.002


@dataclass(frozen=True, slots=True)
class Start:
    variant: str
    """A ``Rules.key``."""
    moves: tuple[str, ...] = ()
    """Preset moves."""


def fresh_start(solvers: Solvers, rules: AnyRules, rng: Random, avoid: Collection[Start]) -> Start:
    """A start with the rule set, the ending and about the size of ``rules``.

    It is no image of one in ``avoid``, unless all are. This may load a solver, so it belongs in
    the executor.
    """
    return _first_new(_candidates(solvers, rules, None, rng), avoid)


def winnable_start(
    solvers: Solvers, rules: AnyRules, seat: Seat | None, rng: Random, avoid: Collection[Start]
) -> tuple[Start, Seat]:
    """Like ``fresh_start``, but the seat has a win that takes thought, or with dice the better
    chance. With no ``seat`` given, it is drawn by lot."""
    seat = rng.choice(list(Seat)) if seat is None else seat
    return _first_new(_candidates(solvers, rules, seat, rng), avoid), seat


def start_key(rules: AnyRules, position: Any) -> str:
    """16 characters, equal for symmetric images under the same rule set and ending.

    Keys are stored, so their form never changes.
    """
    without_board = rules.key.split(":")[:3]
    limit = None if rules.dice else getattr(position, "limit", None)  # A roll is no part of it.
    named = f"{':'.join(without_board)} {rules.fingerprint(position)} {limit}"
    return sha256(named.encode()).hexdigest()[:16]


def suits_dice(chance: float | None, winner: Seat | None) -> bool:
    """Whether the first seat's ``chance`` is nearly even; or, for a ``winner``, in its favour."""
    lead = (chance or 0) - 0.5
    if winner is None:
        return abs(lead) <= _NEARLY_EVEN
    return (lead if winner is Seat.FIRST else -lead) >= _LEAST_LEAD


def _candidates(
    solvers: Solvers, rules: AnyRules, winner: Seat | None, rng: Random
) -> Iterator[Start]:
    module = import_module(f"{ENGINES[rules.game].package}.starts")
    found: Iterator[Start] = module.candidates(solvers, rules, winner, rng)
    return found


def _first_new(candidates: Iterator[Start], avoid: Collection[Start]) -> Start:
    recent, first = set(map(_key, avoid)), next(candidates)
    return next((start for start in chain([first], candidates) if _key(start) not in recent), first)


@lru_cache(maxsize=4096)
def _key(start: Start) -> str:
    rules = rules_for(start.variant)
    return start_key(rules, replay(rules, [rules.read_move(move) for move in start.moves])[-1])
