"""What TacTix and Nim share: how many chips a move may take, and what the last one means."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from bot.games.errors import NotRolled, OverLimit, OverRoll, Unreadable
from bot.games.notation import read_choice, read_count
from bot.games.rules import ROLLS, AnyRules, Game, Options, R, Result, Seat
from bot.text import Text, msg, msg_in, sentences

LEAST_CHIPS = 9
"""For a board to count as standard, or as a fresh start."""


P = TypeVar("P", bound=Any)
"""A position with a ``limit`` and a ``turn``."""


class RuleSet(StrEnum):
    GAME_1 = "game-1"
    GAME_2 = "game-2"
    GAME_3 = "game-3"
    CLASSIC = "classic"
    DICE = "dice"


WITHOUT_DICE = tuple(rule_set for rule_set in RuleSet if rule_set is not RuleSet.DICE)


class Last(StrEnum):
    WINS = "wins"
    LOSES = "loses"


_PACKED = re.compile(
    r"(?P<turn>[01])[a-z]+:(?P<rules>[^:]+):(?P<last>[^:]+):(?P<board>[^:]+)(?::(?P<limit>[0-9]+))?"
)
_FACTORS = {RuleSet.GAME_2: 1, RuleSet.GAME_3: 2}
_FIXED_LIMITS = {RuleSet.GAME_1: 3}
_LIMITS = {
    RuleSet.GAME_1: msg("A move takes 1 to 3 chips."),
    RuleSet.GAME_2: msg(
        "The opening move may take any number but not all; after that a move takes at most as "
        "many as the opponent just took."
    ),
    RuleSet.GAME_3: msg(
        "The opening move may take any number but not all; after that a move takes at most twice "
        "as many as the opponent just took."
    ),
    RuleSet.CLASSIC: msg("A move takes as many as you like."),
    RuleSet.DICE: msg(
        "Before each move a die shows 1, 2 or 3, and the move takes from 1 up to that many chips."
    ),
}
_NEXT_LIMITS = {
    RuleSet.GAME_2: msg("Each move takes at most as many as the one before."),
    RuleSet.GAME_3: msg("Each move takes at most twice as many as the one before."),
}
IN_A_TITLE = {
    RuleSet.GAME_1: msg_in("rules in a title", "take 1 to 3"),
    # Translators: a move takes at most as many chips as the move before it took.
    RuleSet.GAME_2: msg_in("rules in a title", "up to the last take"),
    # Translators: a move takes at most twice as many chips as the move before it took.
    RuleSet.GAME_3: msg_in("rules in a title", "up to twice the last take"),
    RuleSet.CLASSIC: msg_in("rules in a title", "take any number"),
    RuleSet.DICE: msg_in("rules in a title", "with dice"),
}
_ENDINGS = {
    Last.WINS: msg("Whoever takes the last chip wins."),
    Last.LOSES: msg("Whoever takes the last chip loses."),
}


@dataclass(frozen=True)
class Taking:
    rule_set: RuleSet
    last: Last

    @classmethod
    def read(cls, options: Options, default: RuleSet) -> "Taking":
        return cls(read_choice(options, "rules", default), read_choice(options, "last", Last.WINS))

    @cached_property
    def misere(self) -> bool:
        return self.last is Last.LOSES

    @cached_property
    def dice(self) -> bool:
        return self.rule_set is RuleSet.DICE

    @cached_property
    def factor(self) -> int:
        """The next limit as a multiple of the last take; 0 where the last take is of no account."""
        return _FACTORS.get(self.rule_set, 0)

    @property
    def title(self) -> Text:
        return IN_A_TITLE[self.rule_set]

    @property
    def goal(self) -> Text:
        return _ENDINGS[self.last]

    def summary(self, limit: int | None) -> Text:
        """For a start whose first move has that limit."""
        if limit is None:
            return sentences(_LIMITS[self.rule_set], self.goal)
        first = msg("Here the first move takes at most {limit}.", limit=limit)
        return sentences(first, self.next_limit, self.goal)

    @property
    def next_limit(self) -> Text:
        """How a take limits the next; empty where it does not."""
        return _NEXT_LIMITS.get(self.rule_set, "")

    def most(self, limit: int | None, chips: int) -> int:
        """The most that the mover may take with ``chips`` left in all."""
        if self.dice:
            return min(limit or 0, chips)
        if self.factor:
            return chips - 1 if limit is None else min(limit, chips)
        return min(_FIXED_LIMITS.get(self.rule_set, chips), chips)

    def limit_after(self, taken: int) -> int | None:
        return self.factor * taken or None

    def check_take(self, take: int, limit: int | None, chips: int) -> None:
        """Raises ``IllegalMove`` if the limit forbids it."""
        if take <= (most := self.most(limit, chips)):
            return
        if not self.dice:
            raise OverLimit(take, most)
        raise NotRolled if limit is None else OverRoll(take, limit)

    def read_limit(self, options: Options, chips: int) -> int | None:
        """The ``limit`` of a typed position. Only games 2 and 3 have one; with dice it is the
        roll."""
        if self.dice and options.get("limit") is not None:
            return read_count(options["limit"], "limit", min(ROLLS), max(ROLLS))
        if not self.factor:
            return None
        if options.get("limit") is not None:
            return read_count(options["limit"], "limit", 1, 999)
        if chips == 1:
            raise Unreadable(
                msg("An opening move needs two chips; give a limit for a later position.")
            )
        return None


class TakingRules(ABC, Generic[P]):
    """The part of ``Rules`` that is the same on a grid and on piles."""

    __slots__ = ()
    game: ClassVar[str]
    taking: Taking
    limit: int | None
    """In games 2 and 3, the most that the first move may take, for a start in mid-play."""

    @abstractmethod
    def start(self) -> P: ...

    @abstractmethod
    def write_board(self, position: P) -> str: ...

    @abstractmethod
    def count(self, position: P) -> int:
        """How many chips are left."""

    @property
    def key(self) -> str:
        return self.key_of(self.start(), self.limit)

    def key_of(self, position: P, limit: int | None) -> str:
        board = self.write_board(position).replace(" ", ",")
        key = f"{self.game}:{self.taking.rule_set}:{self.taking.last}:{board}"
        return f"{key}:{limit}" if limit else key

    @property
    def goal(self) -> Text:
        return self.taking.goal

    @property
    def dice(self) -> bool:
        return self.taking.dice

    def rolled(self, position: P, roll: int) -> P:
        if not self.dice or roll not in ROLLS:
            raise ValueError(f"{self.taking.rule_set} has no roll of {roll}.")
        return replace(position, limit=roll)

    def most(self, position: P) -> int:
        return self.taking.most(position.limit, self.count(position))

    def useful_limit(self, position: P) -> int | None:
        """The position's limit, but no more than the chips that are left."""
        return min(position.limit, self.count(position)) if position.limit else None

    def result(self, position: P) -> Result | None:
        if self.count(position):
            return None
        return Result(position.turn if self.taking.misere else position.turn.other)


class TakingGame(Game[R]):
    """Its positions are packed such as ``1nim:game-3:wins:20:4``: the turn, and then a key."""

    def pack(self, rules: Any, position: Any) -> str:
        return f"{position.turn:d}{rules.key_of(position, rules.useful_limit(position))}"

    def unpack(self, text: str) -> tuple[AnyRules, Any]:
        if not (found := _PACKED.fullmatch(text)):
            raise Unreadable(text)
        rules, position = self.read_position(found.groupdict())
        return rules, replace(position, turn=Seat(int(found["turn"])))
