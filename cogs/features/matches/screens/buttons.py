"""The buttons under a board: the game's keypad, and a row of everything else."""

from bot.features.challenges.kinds import FromPosition
from bot.features.matches.match import Match
from bot.features.problems.problem import Assignment
from bot.features.puzzles.attempt import Attempt
from bot.text import Text, msg, msg_in
from cogs.features.challenges.verbs import ChallengeVerb
from cogs.features.coach.verbs import CoachVerb
from cogs.features.matches.verbs import MatchVerb
from cogs.features.problems.verbs import ProblemVerb
from cogs.features.puzzles.verbs import PuzzleVerb
from cogs.kit.controls import Control, KitVerb, Verb
from cogs.kit.keypads import KEYPADS
from cogs.kit.screen import Button, Row, Style


def on(
    match: Match, label: Text, verb: Verb, argument: object = "", style: Style = Style.secondary
) -> Button:
    return Button(label, Control.on(match, verb, argument), style)


def rules_button(match: Match) -> Button:
    return on(match, msg("Rules"), MatchVerb.RULES)


def review_button(match: Match) -> Button:
    return on(match, msg_in("button", "Review"), CoachVerb.REVIEW)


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
    hint = [on(match, msg("Hint"), CoachVerb.HINT)] if match.aided else []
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


def _after_the_end(match: Match) -> Row:
    if isinstance(match.kind, Attempt):
        return [
            on(match, msg("Share"), PuzzleVerb.SHARE_PUZZLE, style=Style.primary),
            on(match, msg("Practise"), PuzzleVerb.PRACTISE),
            review_button(match),
        ]
    if isinstance(match.kind, (Assignment, FromPosition)):
        again = (
            ProblemVerb.SOLVE if isinstance(match.kind, Assignment) else ChallengeVerb.PLAY_AGAIN
        )
        return [on(match, msg("Try again"), again, style=Style.primary), review_button(match)]
    if match.result is None:
        return [on(match, msg("Show board"), MatchVerb.NEXT_LEG), review_button(match)]
    return [
        on(match, msg("Rematch"), ChallengeVerb.REMATCH, style=Style.primary),
        on(match, msg("Fair rematch"), ChallengeVerb.FAIR_REMATCH),
        review_button(match),
    ]
