"""The small questions around a match, and what is said once they are answered."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.matches.match import Match
from bot.games.errors import Refusal
from bot.games.players import ERASED, Human
from bot.text import Text, lines, msg, sentences
from cogs.delivery.refusals import explain
from cogs.features.matches.verbs import MatchVerb
from cogs.features.matches.views import view_of
from cogs.kit.controls import Control, KitVerb
from cogs.kit.keypads.keypad import in_rows
from cogs.kit.markup import about, name, numbered, strong, versus
from cogs.kit.screen import Button, Screen, Style


def confirmation(question: Text, yes: Text, control: Control, no: Text) -> Screen:
    row = [Button(yes, control, Style.danger), Button(no, Control(KitVerb.CANCEL))]
    return Screen(question, rows=[row])


def board_name(match: Match, viewer: Human) -> Text:
    if own := view_of(match).name:
        return own(number=match.id)
    opponent = viewer in match.players and match.players[match.seat_of(viewer).other]
    if not opponent or opponent == ERASED:
        return numbered(match)
    computer = msg("Match #{number} against the computer ({level})")
    said = about(opponent, msg("Match #{number} against {opponent}"), computer)
    return said(number=match.id, opponent=name(opponent))


@dataclass(eq=False)
class RefusedOnBoard(Refusal):
    """A typed command does not show which board it went to, so its refusal says so."""

    board: Text
    refusal: Refusal
    caller: Human

    @property
    def words(self) -> Text:
        # Translators: {board} names a board, such as "Match #3 against Ada". {reason} is a whole
        # sentence.
        named = msg("{board}: {reason}")
        return named(board=strong(self.board), reason=explain(self.refusal, self.caller))


def match_choice(command: str, match: Match, move: str) -> Button:
    return Button(versus(match), Control.on(match, MatchVerb.CHOOSE, f"{command} {move or '-'}"))


def which_board_screen(choices: Sequence[Button], refused: Refusal | None) -> Screen:
    """``refused`` is what the command met on the board that was last used."""
    question: Text = msg("You have several boards open. Which one do you mean?")
    if refused:
        question = lines(refused.words, msg("If you meant another board, tap it."))
    buttons = list(choices[:25])
    return Screen(question, rows=list(in_rows(buttons, -(-len(buttons) // 5))))


def too_late_screen(match: Match) -> Screen:
    """In place of a question about a match that has ended since it was asked."""
    if match.next_leg_id:
        said = msg("That match is over, so nothing changed; the second one is match #{number}.")
        button = Button(msg("Show board"), Control.on(match, MatchVerb.NEXT_LEG))
        return Screen(said(number=match.next_leg_id), rows=[[button]])
    return Screen(msg("Match #{number} is over already, so nothing changed.", number=match.id))


def resign_screen(match: Match) -> Screen:
    said: list[Text] = [view_of(match).resign_question(number=match.id)]
    if match.rated and match.leg:
        said.append(msg("You will lose this match of a rated series."))
    elif match.rated and match.bound:
        said.append(msg("Resigning will count as a rated loss."))
    elif match.rated:
        said.append(msg("Resigning will count as a rated loss if both of you have moved by then."))
    control = Control.on(match, MatchVerb.CONFIRM_RESIGN)
    return confirmation(sentences(*said), msg("Resign"), control, msg("Keep playing"))
