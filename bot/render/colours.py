"""Reading and comparing colours. A colour is an integer, 0xRRGGBB."""

import math
import re
from collections.abc import Sequence

from coloraide import Color

from bot.games.errors import Unreadable
from bot.games.notation import tidy
from bot.text import msg, msg_in

BLACK = 0x000000
WHITE = 0xFFFFFF
ROLE_NAMES = {
    "accent": msg_in("a theme's colour", "accent"),
    "board": msg_in("a theme's colour", "board"),
    "first": msg_in("a theme's colour", "first"),
    "second": msg_in("a theme's colour", "second"),
    "highlight": msg_in("a theme's colour", "highlight"),
}


class UnreadableColour(Unreadable):
    def __init__(self, option: str) -> None:
        # Translators: colours' names are read in English only, so teal stays as it is.
        words = msg(
            "The {role} colour is unreadable; give hex such as #ff8800, a name such as teal, "
            "or rgb(255, 136, 0)."
        )
        super().__init__(words(role=ROLE_NAMES[option]))
        self.option = option


def read_colour(text: str, option: str) -> int:
    """Hex with or without ``#`` or ``0x``, or anything CSS knows. Opacity is ignored."""
    try:
        colour = Color(_as_css(tidy(text, "colour")))
        channels = colour.convert("srgb").coords(nans=False)
    except (Unreadable, ValueError, ArithmeticError):
        raise UnreadableColour(option) from None
    if not colour.alpha() or not all(map(math.isfinite, channels)):
        raise UnreadableColour(option)
    return _pack(channels)


def _pack(channels: Sequence[float]) -> int:
    return int.from_bytes(bytes(round(255 * min(1, max(0, part))) for part in channels))


def _as_css(plain: str) -> str:
    plain = plain.rstrip("; ")
    if digits := re.fullmatch(r"(?:#|0x)? ?([0-9a-f]+)", plain):
        return f"#{digits[1]}"
    if bare := re.fullmatch(r"\(?([0-9]{1,3}(?:[, ]+[0-9]{1,3}){2})\)?", plain):
        return f"rgb({bare[1].replace(',', ' ')})"
    return re.sub(r" \(", "(", plain) if "(" in plain else re.sub("[ _-]", "", plain)


def write_colour(colour: int) -> str:
    return f"#{colour:06x}"


def _colour(colour: int) -> Color:
    return Color("srgb", [part / 255 for part in colour.to_bytes(3)])


def contrast(one: int, other: int) -> float:
    """The WCAG 2.1 ratio, from 1 to 21. Text needs 4.5, and shapes need 3."""
    return _colour(one).contrast(_colour(other))


def difference(one: int, other: int) -> float:
    """CIEDE2000: about 2 is just noticeable side by side, and black to white is 100."""
    return _colour(one).delta_e(_colour(other), method="2000")


def mix(one: int, other: int, share: float) -> int:
    """``one`` with a ``share`` of ``other``."""
    pairs = zip(one.to_bytes(3), other.to_bytes(3), strict=True)
    return int.from_bytes(bytes(round(a + (b - a) * share) for a, b in pairs))


def tint(colour: int, lightness: float) -> int:
    """A near-grey with ``colour``'s hue, at an Oklab lightness from 0 to 1."""
    tinted = (
        _colour(colour).convert("oklch").set("l", lightness).set("c", lambda c: min(3 * c, 0.04))
    )
    return _pack(tinted.convert("srgb").coords(nans=False))


def ink_on(ground: int) -> int:
    """Black or white, whichever reads better. The better one always has a contrast above 4.5."""
    return max(WHITE, BLACK, key=lambda ink: contrast(ink, ground))


def strengthened(colour: int, grounds: Sequence[int], ratio: float) -> int:
    """``colour``, made as little lighter or darker as gives it ``ratio`` on every ground."""
    ink = ink_on(grounds[0])
    steps = (mix(colour, end, step / 10) for step in range(11) for end in (ink, ink ^ WHITE))
    return next((c for c in steps if all(contrast(c, g) >= ratio for g in grounds)), ink)
