"""The options of ``/ntt``."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.games.errors import Refusal
from bot.games.notation import read_cell, read_count
from bot.games.ntt import NttMove, NttRules
from bot.text import Language, msg, msg_in
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction
from cogs.delivery.slash import language_of
from cogs.features.matches.suggestions import legal_moves
from cogs.kit.keypads import KEYPADS
from cogs.kit.option import REQUIRED, Offers, Option
from cogs.kit.options import RANDOM, SIDE, GameOptions


async def _cells(app: App, interaction: Interaction, typed: str) -> Offers:
    with suppress(Refusal):  # "top middle" and "2B" hold no cell's name.
        typed = str(read_cell(typed, 3, 3, await language_of(app, interaction)))
    cells = sorted({move.cell for move in await legal_moves(app, interaction, "ntt")})
    return [(name, name) for name in map(str, cells) if typed.strip().lower() in name]


async def _numbers(app: App, interaction: Interaction, typed: str) -> Offers:
    numbers = sorted({move.number for move in await legal_moves(app, interaction, "ntt")})
    return [(str(number), number) for number in numbers]


def _read_move(rules: NttRules, given: Mapping[str, Any], say: Language) -> NttMove:
    return NttMove(
        read_cell(given["cell"], rules.size, rules.size, say),
        read_count(given["number"], "number", 1, rules.size**2),
    )


_SIZE = Option(
    "size",
    int,
    msg("3×3 with lines of 15, or 4×4 with lines of 34 (default: 3)"),
    choices={3: "3", 4: "4"},
)
_SIDE = replace(
    SIDE,
    choices={"odd": msg_in("choice", "odd"), "even": msg_in("choice", "even"), "random": RANDOM},
)
_ODD_FIRST = msg("Which side you take (default: odd, who starts)")
_CELL = msg("A column and a row, such as b2")
_BOARD = msg("Rows split by /, with a dot for an empty cell: . 1 ./. . ./. . .")

NTT = GameOptions(
    game="ntt",
    description=msg("Numerical Tic-Tac-Toe"),
    variant=(_SIZE,),
    seating=(_SIDE,),
    seating_against_computer=(replace(_SIDE, description=_ODD_FIRST, default="odd"),),
    move_description=msg("Put one of your numbers on a cell"),
    move=(
        Option("cell", str, _CELL, REQUIRED, suggest=_cells, narrow=False),
        Option("number", int, msg("One of your unused numbers"), REQUIRED, suggest=_numbers),
    ),
    read_move=_read_move,
    position=(Option("board", str, _BOARD, REQUIRED),),
    typed_start=KEYPADS["ntt"].options.typed_start,
    practice=(replace(_SIZE, description=msg("The board to practise on (default: 3)")),),
)
