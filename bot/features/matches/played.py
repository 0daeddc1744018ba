"""Where a match's stored moves lead. Every tap asks many times, so the answers are kept."""

from functools import lru_cache
from typing import Any

from bot.games import rules_for


@lru_cache(maxsize=2048)
def read(variant: str, move: str) -> Any:
    return rules_for(variant).read_move(move)


@lru_cache(maxsize=8192)
def follow(
    variant: str, moves: tuple[str, ...], rolls: tuple[int, ...]
) -> tuple[Any, tuple[Any, ...]]:
    """The position after ``moves``, before any next roll, and the moves as values.

    Each step is cached for the next.
    """
    rules = rules_for(variant)
    if not moves:
        return rules.start(), ()
    position, played = follow(variant, moves[:-1], rolls[:-1])
    if rolls:
        position = rules.rolled(position, rolls[-1])
    move = read(variant, moves[-1])
    return rules.play(position, move), (*played, move)
