"""The rules of the games. Nothing here knows of Discord, SQL, the clock or a solver."""

from functools import lru_cache
from typing import Any

from bot.games.nim import Nim
from bot.games.ntt import Ntt
from bot.games.rules import AnyRules, Game
from bot.games.tactix import Tactix

GAMES: dict[str, Game[Any]] = {game.name: game for game in (Ntt(), Tactix(), Nim())}


@lru_cache(maxsize=1024)
def rules_for(key: str) -> AnyRules:
    """The variant that a stored ``Rules.key`` names."""
    name, *parts = key.split(":")
    return GAMES[name].from_key(parts)
