"""A slow, obvious solver and a match runner, for TacTix and Nim. They know only the rules."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from bot.games import GAMES
from bot.games.grid import cells_of, chips_of
from bot.games.rules import Seat
from bot.games.shapes import read_shape
from bot.games.tactix import TactixRules
from bot.games.taking import WITHOUT_DICE, Last, Taking

TAKINGS = [Taking(rule_set, last) for rule_set in WITHOUT_DICE for last in Last]
FULL = read_shape("6x6").chips


def name(taking):
    return f"{taking.rule_set}-{taking.last}"


def tactix(board, taking):
    return TactixRules(read_shape(board), taking)


def some_chips(count, rng, within=FULL):
    return chips_of(rng.sample(cells_of(within), count))


def brute_force(rules):
    """A function from a position to the set of its winning moves."""

    @cache
    def as_first(position):
        return replace(position, turn=Seat.FIRST)

    @cache
    def mover_wins(position):
        if result := rules.result(position):
            return result.winner is position.turn
        return any(wins(position, move) for move in rules.moves(position))

    def wins(position, move):
        return not mover_wins(as_first(rules.play(position, move)))

    @cache
    def winning(position):
        return frozenset(move for move in rules.moves(position) if wins(position, move))

    return winning


def reference(file):
    """The rules, position, value and winning moves of each line of a reference file."""
    path = Path(__file__).parents[2] / "reference" / f"{file}.jsonl"
    for line in map(json.loads, path.read_text().splitlines()):
        rules, position = GAMES[line["game"]].read_position(line)
        yield rules, position, line["expect"]["value"], set(line["expect"]["best"])


def wins_by_seat(rules, solver, level, opponent, matches=1000):
    """How many seeded matches ``level`` wins from each seat, the seats alternating."""
    wins = [0, 0]
    for seed in range(matches):
        rng, seat, position = Random(seed), seed % 2, rules.start()
        while not (result := rules.result(position)):
            mover = level if position.turn == seat else opponent
            position = rules.play(position, solver.choose(position, mover, rng))
        wins[seat] += result.winner == seat
    return wins
