"""What can be done with an analysed position, which each button holds whole."""

import re
from dataclasses import replace
from typing import Any

from bot.games import GAMES
from bot.games.errors import Refusal
from bot.games.rules import AnyRules, Seat
from bot.render.scene import Scene
from bot.text import lines, msg
from cogs.features.challenges.verbs import ChallengeVerb
from cogs.features.coach.verbs import CoachVerb
from cogs.features.problems.verbs import ProblemVerb
from cogs.kit.controls import Control, KitVerb, UnknownControl
from cogs.kit.keypads import KEYPADS
from cogs.kit.keypads.loose import keypad_rows
from cogs.kit.screen import Button, Card, Figure, Row, Screen, Style

_CHIPS = re.compile(
    r"(?P<turn>[01])(?P<game>tactix|nim):(?P<rules>[^:]+):(?P<last>[^:]+):(?P<board>[^:]+)"
    r"(?::(?P<limit>[0-9]+))?"
)


def position_text(rules: Any, position: Any) -> str:
    """Such as ``1nim:game-3:wins:20:4``. It has no space, and at most 65 characters."""
    if rules.game == "ntt":
        return f"ntt:{','.join(map(str, position.cells))}"
    board = rules.write_board(position).replace(" ", ",")
    limit = f":{min(position.limit, rules.count(position))}" if position.limit else ""
    taking = rules.taking
    return f"{position.turn:d}{rules.game}:{taking.rule_set}:{taking.last}:{board}{limit}"


def read_position_text(text: str) -> tuple[AnyRules, Any]:
    try:
        if found := _CHIPS.fullmatch(text):
            rules, position = GAMES[found["game"]].read_position(found.groupdict())
            return rules, replace(position, turn=Seat(int(found["turn"])))
        return GAMES["ntt"].read_position({"board": text.removeprefix("ntt:")})
    except Refusal:
        raise UnknownControl from None


def analysis_rows(rules: AnyRules, position: Any) -> list[Row]:
    if rules.dice or rules.result(position):
        return []
    text = position_text(rules, position)
    return [
        [
            Button(msg("Try a move"), Control(CoachVerb.TRY_MOVE, text), Style.primary),
            Button(msg("Play from here"), Control(ChallengeVerb.PLAY_FROM, text)),
        ],
        [Button(msg("Post as a problem"), Control(ProblemVerb.POST_PROBLEM, text))],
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
