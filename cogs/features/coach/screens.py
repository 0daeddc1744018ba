"""Hints and analysis. Only proved values are stated as facts.

Each button under an analysis holds its position whole.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from string import digits
from typing import Any

from bot.features.coach.service import Analysed
from bot.features.coach.unaided import Unaided
from bot.features.matches.match import Match
from bot.games import GAMES
from bot.games.analysis import Hint, Value, percent
from bot.games.errors import Refusal
from bot.games.rules import AnyRules
from bot.render.scene import Scene
from bot.text import Text, lines, msg, plural, sentences
from cogs.features.coach.chance_screens import chance_fields
from cogs.features.coach.verbs import CoachVerb
from cogs.features.matches.screens.board import scene_of
from cogs.features.matches.screens.questions import confirmation
from cogs.kit.controls import Control, KitVerb, UnknownControl, Verb
from cogs.kit.keypads import KEYPADS, keypad_rows
from cogs.kit.markup import dotted, marked_up, numbered
from cogs.kit.screen import Button, Card, Field, Figure, Screen, Style

_PROSPECTS = {
    Value.WIN: msg("You can force a win."),
    Value.DRAW: msg("With best play it is a draw."),
    Value.LOSS: msg("You lose against best play, so set them problems."),
    Value.UNKNOWN: msg("This position is too large to solve in time, so this is a best guess."),
    Value.CHANCE: msg("The chances are exact if both sides play their best from here."),
}
_VERDICTS = {
    Value.WIN: msg("**{side}**, to move, can force a win."),
    Value.DRAW: msg("**{side}**, to move, can hold a draw, but no more."),
    Value.LOSS: msg("**{side}**, to move, loses against best play."),
    Value.UNKNOWN: msg("**{side}**, to move, has a position that I could not solve in time."),
}
_GROUPS = {
    # Translators: each heads a list of the moves that win, draw or lose. {moves} is a number of
    # moves.
    Value.WIN: msg("Wins ({moves})"),
    # Translators: {moves} is a number of moves.
    Value.DRAW: msg("Draws ({moves})"),
    # Translators: {moves} is a number of moves.
    Value.LOSS: msg("Loses ({moves})"),
    # Translators: {moves} is a number of moves.
    Value.UNKNOWN: msg("Not proved ({moves})"),
}
_MOST_LISTED = 24
_MOST_COSTS = 10
ANALYSIS_BUTTONS: dict[Verb, Text] = {}
"""What the features above the coach add, with their labels. Each holds the ``position_text``."""


def reason(hint: Hint[Any]) -> Text:
    text, working = hint.explanation.text, hint.explanation.working
    return marked_up(text, "\n```\n", working, "\n```") if working else text


def hint_screen(match: Match, hint: Hint[Any]) -> Screen:
    card = Card(
        msg("Hint: {move}", move=hint.move),
        reason(hint),
        chance_fields(hint.chances),
        footer=dotted(numbered(match), _PROSPECTS[hint.value]),
        figure=Figure.of(replace(scene_of(match), hint=hint.move)),
    )
    return Screen(cards=[card])


def analysis_screen(rules: AnyRules, position: Any, found: Analysed) -> Screen:
    if rules.result(position):
        return Screen(cards=[_values_card(rules, position, found)])
    if rules.dice:
        return Screen(cards=[_chances_card(rules, position, found)])
    text = position_text(rules, position)
    own = [
        Button(msg("Try a move"), Control(CoachVerb.TRY_MOVE, text), Style.primary),
        Button(msg("Play from here"), Control(CoachVerb.PLAY_FROM, text)),
    ]
    added = ([Button(label, Control(verb, text))] for verb, label in ANALYSIS_BUTTONS.items())
    return Screen(cards=[_values_card(rules, position, found)], rows=[own, *added])


def _values_card(rules: AnyRules, position: Any, found: Analysed) -> Card:
    solution, values = found
    if (result := rules.result(position)) is None:
        verdict = _VERDICTS[solution.value](side=rules.side(position.turn))
    else:
        verdict = msg("This position is finished: it is a draw.")
        if result.winner is not None:
            verdict = msg(
                "This position is finished: {side} has won.", side=rules.side(result.winner)
            )
    card = Card(msg("Analysis: {variant}", variant=rules.title), verdict)
    for value, heading in _GROUPS.items():
        if moves := [str(move) for move in values if values[move] is value]:
            card.fields.append(Field(heading(moves=len(moves)), _some_of(moves)))
    card.figure = Figure.of(Scene(rules, position, values=values or None))
    return card


def _chances_card(rules: AnyRules, position: Any, found: Analysed) -> Card:
    solution = found.solution
    assert solution.chance is not None
    chances = solution.chances
    scene = Scene(rules, position)
    if chances:
        verdict = msg("**{side}**, to move after rolling {roll}, has a chance of **{chance}**.")
        scene = scene.with_chances(chances, solution.best)
    else:
        verdict = msg(
            "**{side}**, about to roll, has a chance of **{chance}**. Give the roll as `limit` to "
            "see each move's chance."
        )
    side, chance = rules.side(position.turn), percent(solution.chance)
    return Card(
        msg("Analysis: {variant}", variant=rules.title),
        verdict(side=side, chance=chance, roll=position.limit or ""),
        chance_fields(chances),
        figure=Figure.of(scene),
    )


def _some_of(moves: list[str]) -> Text:
    listed, more = ", ".join(moves[:_MOST_LISTED]), len(moves) - _MOST_LISTED
    if more <= 0:
        return listed
    # Translators: {moves} is a list of moves.
    return plural("{moves} and {count} more", "{moves} and {count} more", more, moves=listed)


def position_text(rules: AnyRules, position: Any) -> str:
    return GAMES[rules.game].pack(rules, position)


def read_position_text(text: str) -> tuple[AnyRules, Any]:
    if game := GAMES.get(text.lstrip(digits).partition(":")[0]):
        with suppress(Refusal):
            return game.unpack(text)
    raise UnknownControl


def try_move_screen(rules: AnyRules, position: Any, picked: str = "") -> Screen:
    keypad, text = KEYPADS[rules.game], position_text(rules, position)
    half = keypad.half_move(rules, position, picked) if picked else None
    asked = msg("Make a move for **{side}**, and I will analyse what it leaves.")
    card = Card(
        msg("Analysis: {variant}", variant=rules.title),
        lines(
            asked(side=rules.side(position.turn)),
            half.next_step if half else rules.prompt(position),
        ),
        figure=Figure.of(Scene(rules, position, picked=half.marked if half else None)),
    )
    rows = keypad_rows(rules, position, picked if half else "", CoachVerb.TRY_KEY, text)
    if half:
        rows.append(
            [Button(msg("Back"), Control(CoachVerb.TRY_KEY, f"{text} {KitVerb.PICK} back"))]
        )
    return Screen(cards=[card], rows=rows)


def help_question_screen(spoilt: Sequence[Match], control: Control) -> Screen:
    """Before an answer that counts as help with those matches."""
    costs = list(dict.fromkeys(map(_cost, spoilt)))
    question = sentences(*costs[:_MOST_COSTS], msg("Show it anyway?"))
    yes = msg("Show the hint") if control.verb is CoachVerb.CONFIRM_HINT else msg("Show it")
    return confirmation(question, yes, control, msg("Keep trying"))


def _cost(match: Match) -> Text:
    if isinstance(match.kind, Unaided):
        return match.kind.cost_of_help(match)
    return msg(
        "This is the position in your match #{number}, so a win there will not be counted.",
        number=match.id,
    )
