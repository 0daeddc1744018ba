"""A slow, obvious solver that knows only the ``Rules`` protocol."""

from functools import cache

from bot.games.analysis import Value


@cache
def true_value(rules, position):
    if result := rules.result(position):
        if result.winner is None:
            return Value.DRAW
        return Value.WIN if result.winner is position.turn else Value.LOSS
    reached = [rules.play(position, move) for move in rules.moves(position)]
    best = Value.LOSS
    for after in sorted(reached, key=lambda after: rules.result(after) is None):
        value = true_value(rules, after)
        if value is Value.LOSS:
            return Value.WIN
        if value is Value.DRAW:
            best = Value.DRAW
    return best


def value_of_move(rules, position, move):
    return true_value(rules, rules.play(position, move)).opposite
