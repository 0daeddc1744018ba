"""A slow, obvious solver that knows only the rules, and positions to try it on."""

import json
from functools import cache
from pathlib import Path
from random import Random

from bot.games.analysis import Value
from bot.games.ntt import Ntt, NttRules
from bot.games.rules import replay

SMALL, LARGE = NttRules(3), NttRules(4)
REFERENCE = Path(__file__).parents[2] / "reference"


@cache
def slow_score(rules, position):
    """For the mover: 0 for a draw; for a win, 1 + the cells empty at the end; else the negative."""
    if result := rules.result(position):
        return 0 if result.winner is None else -1 - position.cells.count(0)
    reached = []
    for move in rules.moves(position):
        reached.append(rules.play(position, move))
        if rules.winning_lines(reached[-1]):
            return position.cells.count(0)
    return max(-slow_score(rules, child) for child in reached)


def slow_scores(rules, position):
    return {move: -slow_score(rules, rules.play(position, move)) for move in rules.moves(position)}


def value_of(score):
    return Value.WIN if score > 0 else Value.LOSS if score < 0 else Value.DRAW


@cache
def winning_moves(rules, position):
    return [m for m in rules.moves(position) if rules.winning_lines(rules.play(position, m))]


def safe_moves(rules, position):
    return [m for m in rules.moves(position) if not winning_moves(rules, rules.play(position, m))]


def after(rules, moves):
    return replay(rules, [rules.read_move(move) for move in moves.split()])[-1]


def read(board):
    return Ntt().read_position({"board": board})[1]


def reference(name):
    cases = map(json.loads, (REFERENCE / name).read_text().splitlines())
    return [(read(case["board"]), case["expect"]) for case in cases]


@cache
def positions(rules, placed, count):
    """Unfinished positions from random play. Two in three offer no win in one."""
    rng, found = Random(placed), []
    while len(found) < count:
        position = rules.start()
        while position.placed < placed and not rules.result(position):
            position = rules.play(position, rng.choice(rules.moves(position)))
        if rules.result(position) or (len(found) % 3 and winning_moves(rules, position)):
            continue
        found.append(position)
    return found


def late_positions():
    """(rules, position) for both sizes, late enough for the slow solver."""
    counts = {
        SMALL: {3: 6, 4: 36, 5: 45, 6: 30, 7: 12, 8: 3},
        LARGE: {10: 6, 11: 24, 12: 24, 13: 12, 14: 6, 15: 3},
    }
    return [
        (rules, position)
        for rules in counts
        for placed, count in counts[rules].items()
        for position in positions(rules, placed, count)
    ]
