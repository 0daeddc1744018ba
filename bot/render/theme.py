"""The five colours that a server chooses. Pictures derive every other colour from them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.games.errors import Refusal, Unreadable
from bot.render.colours import ROLE_NAMES, difference, read_colour, write_colour
from bot.text import Text, all_of, msg

ROLES = tuple(ROLE_NAMES)

# Sides also differ by shape and text picks its own colour, so only near twins need refusing.
LEAST_DIFFERENCE = 8
_MUST_DIFFER = {
    # Translators: {one} and {other} are colours, such as #ff8800.
    ("first", "second"): msg(
        "The first colour ({one}) and the second colour ({other}) are too alike, so the two sides "
        "would look the same; make one of them lighter or darker."
    ),
    # Translators: {one} and {other} are colours, such as #ff8800.
    ("board", "first"): msg(
        "The board colour ({one}) and the first colour ({other}) are too alike, so the first "
        "side's pieces would vanish into the board; make one of them lighter or darker."
    ),
    # Translators: {one} and {other} are colours, such as #ff8800.
    ("board", "second"): msg(
        "The board colour ({one}) and the second colour ({other}) are too alike, so the second "
        "side's pieces would vanish into the board; make one of them lighter or darker."
    ),
    # Translators: {one} and {other} are colours, such as #ff8800.
    ("board", "highlight"): msg(
        "The board colour ({one}) and the highlight colour ({other}) are too alike, so hints and "
        "the winning line would vanish into the board; make one of them lighter or darker."
    ),
}


@dataclass(eq=False)
class TooAlike(Refusal):
    roles: tuple[str, str]
    colours: tuple[int, int]

    @property
    def words(self) -> Text:
        one, other = map(write_colour, self.colours)
        return _MUST_DIFFER[self.roles](one=one, other=other)


@dataclass(frozen=True, slots=True)
class Theme:
    """Each colour is 0xRRGGBB."""

    accent: int
    """The stripe of the embed."""
    board: int
    first: int
    second: int
    highlight: int
    """The last move, the winning line and hints."""

    def recoloured(self, changes: Mapping[str, str]) -> "Theme":
        """This theme with typed colours for some roles. Raises ``Unreadable`` or ``TooAlike``."""
        if not set(changes) <= set(ROLES):
            raise Unreadable(
                # Translators: {roles} is a list such as "accent and board".
                msg("A theme has only the colours {roles}.", roles=all_of(ROLE_NAMES.values()))
            )
        theme = replace(self, **{role: read_colour(text, role) for role, text in changes.items()})
        for one, other in _MUST_DIFFER:
            colours = getattr(theme, one), getattr(theme, other)
            if difference(*colours) < LEAST_DIFFERENCE:
                raise TooAlike((one, other), colours)
        return theme


PRESETS = {
    "dark": Theme(0x5865F2, 0x1B1E2B, 0x5AB0FF, 0xFF8577, 0xFFD75E),
    "light": Theme(0x2563EB, 0xF3F6FC, 0x1D5FD6, 0xD03A2B, 0x0A7F5A),
    "high-contrast": Theme(0xFFFF00, 0x000000, 0xFFFFFF, 0x00C8FF, 0xFFFF00),
    # From the palette of Okabe and Ito, "Color Universal Design".
    "colour-blind": Theme(0x0072B2, 0x14171C, 0x0072B2, 0xE69F00, 0xF5F5F5),
    "forest": Theme(0x3FA66B, 0x14302A, 0x9BDE8C, 0xF0925B, 0xFFF0A8),
    "ocean": Theme(0x1FB6C9, 0x0B2A45, 0x4FDDD0, 0xFF8FAE, 0xFFE28A),
    "paper": Theme(0xB5651D, 0xF3E7CF, 0x27496B, 0xA8401F, 0x2F7A4F),
    "neon": Theme(0xFF3FD0, 0x170B2E, 0x2DE8F5, 0xFF5CCB, 0xD4FF4F),
}
DEFAULT_THEME = PRESETS["dark"]
