"""The kinds of match. A feature adds one, with its own state, by subclassing ``Kind``."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from random import Random
from typing import Any, ClassVar, Protocol, Self

from bot.engine.solver import AnySolver
from bot.features.matches.errors import MatchOver, RefusalInGame
from bot.games.players import Level
from bot.games.rules import AnyRules
from bot.text import Message, Text

KINDS: dict[str, type["Kind"]] = {}
"""By the name under which each is stored."""


class OfAKind(Protocol):
    @property
    def kind(self) -> "Kind": ...


@dataclass(frozen=True)
class Kind:
    name: ClassVar[str]
    private: ClassVar[bool] = False
    """Only its player sees it. So it has no live board in a channel, no rematch and no replay,
    is in no history, and takes up none of the player's room."""
    open_to_all: ClassVar[bool] = False
    """Anyone in its channel may take part, so its board stays there."""
    counts: ClassVar[bool] = False
    """Its result may reach a leaderboard."""
    undo: ClassVar[bool] = True
    """Taking a move back is offered, and is help."""
    listed_as: ClassVar[Message | None] = None
    """Its name in a list, with a gap for its number, in place of its players' names."""
    over: ClassVar[type[RefusalInGame]] = MatchOver
    """What a request meets after the end."""

    def __init_subclass__(cls) -> None:
        KINDS[cls.name] = cls

    @classmethod
    def of(cls, match: OfAKind) -> Self | None:
        return match.kind if isinstance(match.kind, cls) else None

    @classmethod
    def read(cls, row: Mapping[str, Any]) -> Self:
        return cls()

    def columns(self) -> dict[str, Any]:
        """Its state, as ``read`` finds it in the match's row."""
        return {}

    def choose(
        self, solver: AnySolver, rules: AnyRules, position: Any, level: Level, rng: Random
    ) -> Any:
        """The computer's move."""
        return solver.choose(position, level, rng)

    def computer_name(self, game: str) -> Text:
        """Where the computer plays a character."""
        return ""

    @property
    def time_for_a_move(self) -> timedelta | None:
        """Where the kind sets it in place of a clock."""
        return None


class Plain(Kind):
    name = "match"
    counts = True


PLAIN = Plain()


def public_kinds() -> list[str]:
    return [name for name, kind in KINDS.items() if not kind.private]
