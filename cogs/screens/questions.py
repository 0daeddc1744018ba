"""The small questions around a match, and what is said once they are answered."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.domain.match import Match
from bot.games.rules import AnyRules
from bot.text import Text, msg, sentences
from cogs.screens.controls import Control, Verb
from cogs.screens.keypads.keypad import in_rows
from cogs.screens.markup import versus
from cogs.screens.screen import Button, Form, Screen, Style

ASSISTED = msg(
    "This gives away a puzzle or a match of yours, which now counts as played with a hint."
)
NOTHING_CHANGED = Screen(msg("Nothing changed."))


def confirmation(question: Text, yes: Text, control: Control, no: Text) -> Screen:
    row = [Button(yes, control, Style.danger), Button(no, Control(Verb.CANCEL))]
    return Screen(question, rows=[row])


def which_match_screen(
    command: str, moves: Mapping[Match, str], others: Sequence[Button] = ()
) -> Screen:
    """``moves`` holds each match on offer, with the command's move in it if it has one."""
    buttons = [
        Button(versus(match), Control.on(match, Verb.CHOOSE, f"{command} {move or '-'}"))
        for match, move in list(moves.items())[: 25 - len(others)]
    ]
    buttons[:0] = others
    rows = in_rows(buttons, -(-len(buttons) // 5))
    return Screen(msg("You have several boards open. Which one do you mean?"), rows=list(rows))


def chosen_screen(match_id: int) -> Screen:
    return Screen(msg("Match #{number} it is.", number=match_id))


def hint_question_screen(puzzle: Match) -> Screen:
    question = msg("With a hint, this puzzle will not add to your streak. Show it?")
    control = Control.on(puzzle, Verb.CONFIRM_HINT)
    return confirmation(question, msg("Show the hint"), control, msg("Keep trying"))


def resign_screen(match: Match) -> Screen:
    said: list[Text] = [
        msg("Give up this puzzle?")
        if match.puzzle
        else msg("Resign match #{number}?", number=match.id)
    ]
    if match.rated and match.leg:
        said.append(msg("It will lose this leg of a rated series."))
    elif match.rated and match.bound:
        said.append(msg("It will count as a rated loss."))
    elif match.rated:
        said.append(msg("It will count as a rated loss if both of you have moved by then."))
    control = Control.on(match, Verb.CONFIRM_RESIGN)
    return confirmation(sentences(*said), msg("Resign"), control, msg("Keep playing"))


def resigned_screen(match: Match) -> Screen:
    return Screen(msg("You resigned match #{number}.", number=match.id))


def count_form(match: Match, control: Control) -> Form:
    return take_form(match.rules, match.position, control)


def take_form(rules: AnyRules, position: Any, control: Control) -> Form:
    return Form(msg("Take how many?"), control, msg("Chips"), rules.prompt(position))


def no_form_screen(game: str) -> Screen:
    return Screen(
        msg("I was too busy to open the form; tap again, or use `/{game} move`.", game=game)
    )
