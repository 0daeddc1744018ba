"""What a button carries, so that nothing about it is kept in memory.

    n1|move|12|34567890|3|b1=1
    |  |    |  |        | the argument, whose form depends on the verb
    |  |    |  |        the match's version when the button was drawn
    |  |    |  the match's stamp
    |  |    the match, or 0
    |  the verb
    the format

Posted buttons live for ever, so a verb and the form of its argument never change.
"""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from bot.features.matches.match import Match
from bot.features.matches.requests import Ref
from bot.games import GAMES
from bot.games.errors import Refusal
from bot.games.players import Level
from bot.text import msg

_FORM = re.compile(r"n1\|([a-z-]+)\|([0-9]{1,15})\|([0-9]{1,9})\|([0-9]{1,9})\|([ -~]{0,90})")


class UnknownControl(Refusal):
    """Forged, or from another release."""

    template = msg(
        "That button is not one I know, so nothing changed; `/matches` lists your matches, and "
        "`/ntt help` shows how to start one."
    )


VERBS: dict[str, "Verb"] = {}


class Verb(StrEnum):
    """What a control does. Each feature lists its own in a subclass."""

    def __init__(self, word: str) -> None:
        assert word not in VERBS, word
        VERBS[word] = self


class KitVerb(Verb):
    PICK = "pick"
    """The first half of a move; nothing, to take it back."""
    MOVE = "move"
    ASK = "ask"
    """Opens a form for the rest of a move."""
    TYPED = "typed"
    """That form."""
    CANCEL = "cancel"


KEY_VERBS: tuple[Verb, ...] = KitVerb.PICK, KitVerb.MOVE, KitVerb.ASK, KitVerb.TYPED


class OneOf:
    """The pattern of the names that a table holds when a button is read."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = names

    def __str__(self) -> str:
        return "|".join(self._names)


class Control(NamedTuple):
    verb: Verb
    argument: str = ""
    match_id: int = 0
    stamp: int = 0
    version: int = 0

    @classmethod
    def on(cls, match: Match, verb: Verb, argument: object = "") -> "Control":
        return cls(verb, str(argument), match.id, match.stamp, match.version)

    @classmethod
    def read(cls, custom_id: str) -> "Control":
        found = _FORM.fullmatch(custom_id)
        if not found or found[1] not in VERBS:
            raise UnknownControl
        return cls(VERBS[found[1]], found[5], int(found[2]), int(found[3]), int(found[4]))

    def __str__(self) -> str:
        return f"n1|{self.verb}|{self.match_id}|{self.stamp}|{self.version}|{self.argument}"

    @property
    def ref(self) -> Ref:
        return Ref(self.match_id, self.stamp, self.version)

    def fields(self, *patterns: str | OneOf) -> tuple[str, ...]:
        """The argument's words, each of which must match its pattern."""
        found = re.fullmatch(" ".join(f"({pattern})" for pattern in patterns), self.argument)
        if not found:
            raise UnknownControl
        return found.groups()


COUNT = "[0-9]{1,6}"
ROW_ID = "[0-9]{1,15}"
GAME = OneOf(GAMES)
LEVEL = "|".join(Level)
DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
SNOWFLAKE = "[0-9]{1,20}"
SLOT = "[a-z]+"
"""Names a button, because Discord refuses two with one id even where they do the same."""
