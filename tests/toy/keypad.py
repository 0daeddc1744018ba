"""Nibble's options and buttons."""

from bot.text import msg
from cogs.kit.keypads.keypad import Key
from cogs.kit.option import REQUIRED, Option
from cogs.kit.options import GameOptions


def _bites(moves, given, say):
    return [(str(move), move) for move in moves]


class NibbleKeypad:
    options = GameOptions(
        game="toy",
        description=msg("Nibble"),
        variant=(Option("digits", str, msg("The row")),),
        move_description=msg("Take a bite"),
        move=(Option("bite", int, msg("How many digits"), REQUIRED, from_moves=_bites),),
        read_move=lambda rules, given, say: rules.read_move(given["bite"]),
        position=(Option("board", str, msg("The row"), REQUIRED),),
    )
    seats = (msg("As the mouse"), msg("As the rat"))
    how_to_play = msg("Tap the size of your bite.")
    history = msg("Nobody has played it before.")

    def keys(self, rules, position, picked):
        return [[Key.move(str(move), move) for move in rules.moves(position)]]

    def half_move(self, rules, position, picked):
        return None

    def how_to_tap(self, rules):
        return self.how_to_play
