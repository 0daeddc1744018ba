"""The buttons under a board: the game's keypad, and a row of everything else."""

from bot.features.matches.kinds import Kind
from bot.features.matches.match import Match
from bot.text import Text, msg, msg_in
from cogs.kit.controls import Control, Verb
from cogs.kit.keypads import KEYPADS
from cogs.kit.screen import Button, Row, Style


def on(
    match: Match, label: Text, verb: Verb, argument: object = "", style: Style = Style.secondary
) -> Button:
    return Button(label, Control.on(match, verb, argument), style)


def rules_button(match: Match) -> Button:
    return on(match, msg("Rules"), Verb.RULES)


def review_button(match: Match) -> Button:
    return on(match, msg_in("button", "Review"), Verb.REVIEW)


def board_rows(match: Match, picked: str) -> list[Row]:
    if match.outcome:
        return [_after_the_end(match)]
    thinking = match.computer_to_move
    keys = [
        [k.button(Control.on(match, k.verb, k.argument), not thinking) for k in row]
        for row in KEYPADS[match.game].keys(match.rules, match.position, picked)
    ]
    return [*keys, _during_play(match, bool(picked))]


def _during_play(match: Match, half_made: bool) -> Row:
    """Four at most, which is what one line of a phone holds."""
    hint = [on(match, msg("Hint"), Verb.HINT)] if match.aided else []
    undo = [on(match, msg("Undo"), Verb.UNDO)] if match.aided and match.policy.undo else []
    if half_made:
        actions = [*hint, on(match, msg("Back"), Verb.PICK, "back")]
    elif match.undo_by is not None:
        actions = [
            on(match, msg("Accept"), Verb.ANSWER_UNDO, "yes", Style.primary),
            on(match, msg("Decline"), Verb.ANSWER_UNDO, "no"),
        ]
    elif match.computer_to_move:  # The way on, should the bot lose the means to edit this message.
        actions = [on(match, msg("Refresh"), Verb.REFRESH), *undo]
    else:
        actions = [*hint, *undo]
    resign = on(match, msg("Resign"), Verb.RESIGN, style=Style.danger)
    return [*actions, rules_button(match), resign]


def _after_the_end(match: Match) -> Row:
    if match.puzzle:
        return [
            on(match, msg("Share"), Verb.SHARE_PUZZLE, style=Style.primary),
            on(match, msg("Practise"), Verb.PRACTISE),
            review_button(match),
        ]
    if match.problem or match.kind is Kind.POSITION:
        again = Verb.SOLVE if match.problem else Verb.PLAY_AGAIN
        return [on(match, msg("Try again"), again, style=Style.primary), review_button(match)]
    if match.result is None:
        return [on(match, msg("Show board"), Verb.NEXT_LEG), review_button(match)]
    return [
        on(match, msg("Rematch"), Verb.REMATCH, style=Style.primary),
        on(match, msg("Fair rematch"), Verb.FAIR_REMATCH),
        review_button(match),
    ]
