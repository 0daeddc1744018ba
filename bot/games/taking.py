"""What TacTix and Nim share: how many chips a move may take, and what the last one means."""

from dataclasses import dataclass
from enum import StrEnum

from bot.games.errors import Unreadable
from bot.games.notation import read_choice, read_count
from bot.games.rules import Options, Result, Seat


class RuleSet(StrEnum):
    GAME_1 = "game-1"
    GAME_2 = "game-2"
    GAME_3 = "game-3"
    CLASSIC = "classic"


class Last(StrEnum):
    WINS = "wins"
    LOSES = "loses"


_OPENING = "The opening move may take any number but not all; after that a move takes at most "
_LIMITS = {
    RuleSet.GAME_1: "A move takes 1 to 3 chips.",
    RuleSet.GAME_2: _OPENING + "as many as the opponent just took.",
    RuleSet.GAME_3: _OPENING + "twice as many as the opponent just took.",
    RuleSet.CLASSIC: "A move takes as many as you like.",
}


@dataclass(frozen=True, slots=True)
class Taking:
    rule_set: RuleSet
    last: Last

    @classmethod
    def read(cls, options: Options, default: RuleSet) -> "Taking":
        return cls(read_choice(options, "rules", default), read_choice(options, "last", Last.WINS))

    @property
    def misere(self) -> bool:
        return self.last is Last.LOSES

    @property
    def factor(self) -> int:
        """The next limit as a multiple of the last take; 0 where the last take is of no account."""
        return {RuleSet.GAME_2: 1, RuleSet.GAME_3: 2}.get(self.rule_set, 0)

    @property
    def summary(self) -> str:
        return f"{_LIMITS[self.rule_set]} Whoever takes the last chip {self.last}."

    @property
    def next_limit(self) -> str:
        """How a take limits the next, where it does."""
        times = {1: "as many as", 2: "twice as many as"}.get(self.factor)
        return f"Each move takes at most {times} the one before." if times else ""

    def prompt(self, limit: int | None, reach: int, chips: int, typed: bool, runs: bool) -> str:
        """What the mover may take and, in games 2 and 3, why no more.

        ``reach`` is the most that the board alone would allow, of ``chips`` in all. A ``typed``
        position had no move before it. ``runs`` is for chips that must be adjacent.
        """
        most = max(1, min(reach, self.most(limit, chips)))
        take = span(most, "adjacent chip" if runs else "chip")
        if not self.factor:
            return f"take {take}; the last chip {self.last}"
        if limit is None:
            why = "the opening may not take all" if reach == chips else "no limit on the opening"
        elif limit > reach:
            why = "all that is left" if reach == chips else "the longest run left"
        elif typed:
            why = "the limit given"
        elif self.factor == 1:
            why = f"at most the {limit} just taken"
        else:
            why = f"twice the {limit // 2} just taken"
        return f"take {take} ({why}); the last chip {self.last}"

    def most(self, limit: int | None, chips: int) -> int:
        """The most that the mover may take with ``chips`` left in all."""
        if self.factor:
            return chips - 1 if limit is None else min(limit, chips)
        return min(3, chips) if self.rule_set is RuleSet.GAME_1 else chips

    def limit_after(self, taken: int) -> int | None:
        return self.factor * taken or None

    def result(self, chips: int, turn: Seat) -> Result | None:
        if chips:
            return None
        return Result(turn if self.misere else turn.other)

    def read_limit(self, options: Options, chips: int) -> int | None:
        """The ``limit`` of a typed position. Only games 2 and 3 have one."""
        if not self.factor:
            return None
        if options.get("limit") is not None:
            return read_count(options["limit"], "limit", 1, 999)
        if chips == 1:
            raise Unreadable("An opening move needs two chips; give a limit for a later position.")
        return None


def span(most: int, chip: str = "chip") -> str:
    """``1 chip``, ``1 to 3 adjacent chips``."""
    return "1 chip" if most == 1 else f"1 to {most} {chip}s"
