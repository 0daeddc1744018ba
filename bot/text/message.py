"""A message is a whole sentence or label with named gaps, not yet in any language.

``make messages`` finds the calls of ``msg``, ``msg_in`` and ``plural``, so their templates are
literal strings. A comment that begins "Translators:" on the line above one goes to the translator.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal


@dataclass(slots=True, unsafe_hash=True)
class Message:
    """Never changed. It is not frozen, since a tap makes dozens and that would double the cost."""

    template: str
    gaps: tuple[tuple[str, object], ...] = ()
    """Each is a number, a date, notation, a name or more text. A ``Decimal`` is written to a tenth,
    in the reader's way; a whole number stays as it would be typed."""
    many: str | None = None
    """The English plural, chosen by the gap ``count``."""
    context: str | None = None

    def __call__(self, **gaps: object) -> "Message":
        """Fills the gaps of a message that was picked from a table."""
        return Message(self.template, (*self.gaps, *gaps.items()), self.many, self.context)


@dataclass(frozen=True, slots=True)
class Listing:
    """Such as "1, 3 and 5"."""

    items: tuple[object, ...]
    style: Literal["standard", "or"]


@dataclass(frozen=True, slots=True)
class Joined:
    """Whole sentences or labels side by side, never the parts of one sentence."""

    parts: tuple["Text | Decimal", ...]
    separator: str

    def __bool__(self) -> bool:
        return bool(self.parts)


Text = Message | Listing | Joined | str
"""A plain string belongs to no language: notation, a number or a person's name."""


def msg(template: str, /, **gaps: object) -> Message:
    return Message(template, tuple(gaps.items()))


def msg_in(context: str, template: str, /, **gaps: object) -> Message:
    """For a short label whose English has several meanings, such as "Draw" or "Start"."""
    return Message(template, tuple(gaps.items()), context=context)


def plural(one: str, many: str, count: int | None = None, /, **gaps: object) -> Message:
    """Both forms may use the gap ``{count}``, which can be filled later like any other."""
    return Message(one, (("count", count), *gaps.items()), many)


def all_of(items: Iterable[object]) -> Listing:
    return Listing(tuple(items), "standard")


def one_of(items: Iterable[object]) -> Listing:
    return Listing(tuple(items), "or")


def sentences(*parts: Text | None) -> Joined:
    """Leaves out the parts that are ``None`` or empty, as does ``lines``."""
    return Joined(tuple(filter(None, parts)), " ")


def lines(*parts: Text | None) -> Joined:
    return Joined(tuple(filter(None, parts)), "\n")
