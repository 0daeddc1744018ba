"""The options of ``/tactix``."""

from bot.games import grid
from bot.games.shapes import SHAPES, read_shape
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction
from cogs.features.matches.suggestions import legal_moves
from cogs.kit.option import REQUIRED, Offers, Option
from cogs.kit.options import LAST, LIMIT, RULE_SETS, SIDE, GameOptions

_LENGTHS = range(1, grid.SIDE + 1)
_SIZES = [f"{rows}x{columns}" for rows in _LENGTHS for columns in _LENGTHS]
_BOARDS = list(dict.fromkeys(["4x4", "3x3", "5x5", "6x6", *SHAPES, "random", *_SIZES[:0:-1]]))


async def _boards(app: App, interaction: Interaction, typed: str) -> Offers:
    wanted = typed.strip().lower().replace("×", "x")
    names = [name for name in _BOARDS if wanted in name]
    if not names:
        shape = read_shape(typed)
        names = [shape.pattern(shape.chips)]
    return [(name, name) for name in names]


async def _runs(app: App, interaction: Interaction, typed: str) -> Offers:
    return [(str(run), str(run)) for run in await legal_moves(app, interaction, "tactix")]


_RULES = Option(
    "rules",
    str,
    msg("game-1 (default): 1-3; game-2: their take; game-3: twice it; classic: any; dice: a roll"),
    choices=RULE_SETS,
)
_BOARD = Option(
    "board",
    str,
    msg("A size up to 6x6, a shape, random, or a pattern such as oo.o/oooo (default: 4x4)"),
    suggest=_boards,
    narrow=False,
)
_SEATING = SIDE, Option("mark", str, msg("Your mark (default: x)"), "x", {"x": "x", "o": "o"})
_CHIPS = msg("One chip, such as b2, or the ends of a run, such as b2-d2")
_POSITION = msg("A size, a shape, or a pattern: oo.o/oooo/o.oo")

TACTIX = GameOptions(
    game="tactix",
    description=msg("TacTix, Nim on a grid"),
    variant=(_RULES, LAST, _BOARD),
    seating=_SEATING,
    seating_against_computer=_SEATING,
    move_description=msg("Take a run of chips"),
    move=(Option("chips", str, _CHIPS, REQUIRED, suggest=_runs),),
    read_move=lambda rules, given, _: rules.read_move(given["chips"]),
    position=(Option("board", str, _POSITION, REQUIRED), _RULES, LAST, LIMIT),
)
