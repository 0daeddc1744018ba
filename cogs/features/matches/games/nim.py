"""The options of ``/nim``."""

from bot.games.notation import LETTERS
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction
from cogs.features.matches.suggestions import legal_moves
from cogs.kit.option import REQUIRED, Offers, Option
from cogs.kit.options import LAST, LIMIT, RULE_SETS, GameOptions


async def _piles(app: App, interaction: Interaction, typed: str) -> Offers:
    piles = sorted({LETTERS[move.pile] for move in await legal_moves(app, interaction, "nim")})
    return [(pile, pile) for pile in piles]


async def _takes(app: App, interaction: Interaction, typed: str) -> Offers:
    pile = str(interaction.namespace.pile).strip().lower()
    moves = await legal_moves(app, interaction, "nim")
    from_pile = [move for move in moves if LETTERS[move.pile] == pile] or moves
    return [(str(take), take) for take in sorted({move.take for move in from_pile})]


_RULES = Option(
    "rules",
    str,
    msg("classic (default): any; game-1: 1-3; game-2: their take; game-3: twice it; dice: a roll"),
    choices=RULE_SETS,
)
_PILES = msg("Classic: 1 to 5 piles of up to 25 (default: 3 5 7). Others: one of 2 to 100 (20)")

NIM = GameOptions(
    game="nim",
    description=msg("Nim and the pile games"),
    variant=(_RULES, LAST, Option("piles", str, _PILES)),
    move_description=msg("Take chips from a pile"),
    move=(
        Option("pile", str, msg("The pile's letter"), REQUIRED, suggest=_piles),
        Option("take", int, msg("How many chips"), REQUIRED, suggest=_takes),
    ),
    read_move=lambda rules, given, _: rules.read_move(f"{given['pile']}:{given['take']}"),
    position=(Option("board", str, msg("The piles, such as 3 5 7"), REQUIRED), _RULES, LAST, LIMIT),
)
