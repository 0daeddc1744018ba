"""The buttons under a board: the game's keypad, and a row of everything else."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto

from bot.features.matches.match import Match
from bot.text import Text, msg
from cogs.features.matches.verbs import MatchVerb
from cogs.kit.controls import KEY_VERBS, Control, KitVerb, Verb
from cogs.kit.keypads import KEYPADS
from cogs.kit.keypads.keypad import in_rows
from cogs.kit.screen import Button, Row, Style

SHOW_BOARD = msg("Show board")


class Spot(Enum):
    """Where another feature may put a button on every board."""

    HELP = auto()
    """During play, where help is allowed."""
    AGAIN = auto()
    """After the result, unless the kind has its own ways to play again."""
    AFTERWARDS = auto()
    """On every finished board."""
    AS_A_GUEST = auto()
    """Last on a finished board, where the opponent may have none of the bot's commands."""
    RULES = auto()
    """Under the rules, which every live board leads to."""


_ADDED = defaultdict[Spot, list[tuple[Text, Verb, Style]]](list)


def add_button(spot: Spot, label: Text, verb: Verb, style: Style = Style.secondary) -> None:
    _ADDED[spot].append((label, verb, style))


def buttons_at(spot: Spot, match: Match) -> list[Button]:
    return [on(match, label, verb, style=style) for label, verb, style in _ADDED[spot]]


def on(
    match: Match, label: Text, verb: Verb, argument: object = "", style: Style = Style.secondary
) -> Button:
    return Button(label, Control.on(match, verb, argument), style)


def rules_button(match: Match) -> Button:
    return on(match, msg("Rules"), MatchVerb.RULES)


def match_keypad(match: Match, picked: str, verbs: Sequence[Verb] = KEY_VERBS) -> list[Row]:
    usable, own = not match.computer_to_move, dict(zip(KEY_VERBS, verbs, strict=True))
    ref = match.id, match.stamp, match.version
    return [
        [key.button(Control(own[key.verb], key.argument, *ref), usable) for key in row]
        for row in KEYPADS[match.game].keys(match.rules, match.position, picked)
    ]


def board_rows(match: Match, picked: str, again: Row | None) -> list[Row]:
    if not match.outcome:
        return [*match_keypad(match, picked), _during_play(match, bool(picked))]
    if match.result is None:
        again = [on(match, SHOW_BOARD, MatchVerb.NEXT_LEG)]
    elif again is None:
        again = buttons_at(Spot.AGAIN, match)
    as_a_guest = buttons_at(Spot.AS_A_GUEST, match) if match.venue.is_guest else []
    return [*in_rows([*again, *buttons_at(Spot.AFTERWARDS, match), *as_a_guest], 4)]


def _during_play(match: Match, half_made: bool) -> Row:
    """Four at most, which is what one line of a phone holds."""
    hint = buttons_at(Spot.HELP, match) if match.aided else []
    undo = [on(match, msg("Undo"), MatchVerb.UNDO)] if match.aided and match.kind.undo else []
    if half_made:
        actions = [*hint, on(match, msg("Back"), KitVerb.PICK, "back")]
    elif match.undo_by is not None:
        actions = [
            on(match, msg("Accept"), MatchVerb.ANSWER_UNDO, "yes", Style.primary),
            on(match, msg("Decline"), MatchVerb.ANSWER_UNDO, "no"),
        ]
    elif match.computer_to_move:  # The way on, should the bot lose the means to edit this message.
        actions = [on(match, msg("Refresh"), MatchVerb.REFRESH), *undo]
    else:
        actions = [*hint, *undo]
    resign = on(match, msg("Resign"), MatchVerb.RESIGN, style=Style.danger)
    return [*actions, rules_button(match), resign]
