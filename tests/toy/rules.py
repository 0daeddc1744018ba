"""Nibble: bite 1 to 3 digits off the front of a row. Whoever eats the last one wins."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from bot.games.errors import Unreadable
from bot.games.notation import read_count
from bot.games.rules import Game, Opening, Result, Seat
from bot.text import msg


class Row(NamedTuple):
    digits: str
    turn: Seat = Seat.FIRST


@dataclass(frozen=True)
class NibbleRules:
    """A move is a plain number."""

    digits: str
    game = "toy"
    dice = False
    title = msg("Nibble")
    summary = msg("Bite 1 to 3 digits off the row. Whoever eats the last one wins.")
    goal = msg("Whoever eats the last digit wins.")

    @property
    def key(self):
        return f"toy:{self.digits}"

    def side(self, seat, first_mark="x"):
        return (msg("Mouse"), msg("Rat"))[seat]

    def start(self):
        return Row(self.digits)

    def moves(self, position):
        return (1, 2, 3)[: len(position.digits)]

    def play(self, position, move):
        if move not in self.moves(position):
            raise Unreadable(msg("There are not so many digits left."))
        return Row(position.digits[move:], position.turn.other)

    def result(self, position):
        return None if position.digits else Result(position.turn.other)

    def prompt(self, position):
        return msg("Bite off 1 to 3 digits.")

    def read_move(self, text):
        return read_count(text, "bite", 1, 3)

    def write_board(self, position):
        return position.digits

    def fingerprint(self, position):
        return position.digits


class Nibble(Game):
    name = "toy"
    title = NibbleRules.title
    key_form = "(?P<digits>[0-9]+)"
    winning_seat_scores = 0.9

    def variant(self, options, rng):
        return self.read_position({"board": options.get("digits") or "314159265"})[0]

    def from_key(self, parts):
        return NibbleRules(*parts)

    def read_position(self, options):
        if not re.fullmatch("[0-9]{1,20}", options["board"]):
            raise Unreadable(msg("Give a row of up to 20 digits."))
        return NibbleRules(options["board"]), Row(options["board"])

    def opening(self, rules, position):
        return Opening(NibbleRules(position.digits))

    def pack(self, rules, position):
        return f"{position.turn:d}toy:{position.digits}"

    def unpack(self, text):
        rules, position = self.read_position({"board": text.partition(":")[2]})
        return rules, position._replace(turn=Seat(text.startswith("1")))


def random_row(rng, lengths):
    return NibbleRules("".join(rng.choices("0123456789", k=rng.choice(lengths))))
