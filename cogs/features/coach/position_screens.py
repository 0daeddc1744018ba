"""What can be done with an analysed position, which each button holds whole."""

from contextlib import suppress
from string import digits
from typing import Any

from bot.games import GAMES
from bot.games.errors import Refusal
from bot.games.rules import AnyRules
from bot.render.scene import Scene
from bot.text import Text, lines, msg
from cogs.features.coach.verbs import CoachVerb
from cogs.kit.controls import Control, KitVerb, UnknownControl, Verb
from cogs.kit.keypads import KEYPADS, keypad_rows
from cogs.kit.screen import Button, Card, Figure, Row, Screen, Style

ANALYSIS_BUTTONS: dict[Verb, Text] = {}
"""What the features above the coach add, with their labels. Each holds the ``position_text``."""


def position_text(rules: AnyRules, position: Any) -> str:
    return GAMES[rules.game].pack(rules, position)


def read_position_text(text: str) -> tuple[AnyRules, Any]:
    if game := GAMES.get(text.lstrip(digits).partition(":")[0]):
        with suppress(Refusal):
            return game.unpack(text)
    raise UnknownControl


def analysis_rows(rules: AnyRules, position: Any) -> list[Row]:
    if rules.dice or rules.result(position):
        return []
    text = position_text(rules, position)
    return [
        [
            Button(msg("Try a move"), Control(CoachVerb.TRY_MOVE, text), Style.primary),
            Button(msg("Play from here"), Control(CoachVerb.PLAY_FROM, text)),
        ],
        *([Button(label, Control(verb, text))] for verb, label in ANALYSIS_BUTTONS.items()),
    ]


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
