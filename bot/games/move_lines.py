"""A position given as the moves that led to it, such as the Moves line under a board."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.games.boards import LONGEST_BOARD
from bot.games.errors import Refusal, Unreadable
from bot.games.notation import fold, read_count
from bot.games.rules import ROLLS, M, Options, P, Rules, replay
from bot.text import msg, sentences

START_REQUIRED = "start required"
"""An option for callers whose answer does not show the start, so that none may be assumed."""

_MOVE = re.compile(r"(?<![a-z0-9])[a-h] ?:? ?[0-9]+(?: ?= ?[0-9]+| ?-+ ?[a-z] ?[0-9]+)?")
_BETWEEN_MOVES = re.compile(r"""[\s,;/.!\[\]()"'`“”‘’„]*""")
_BEFORE_MOVES = re.compile(r"""(?:(?P<start>.*?) ?(?::|,? ?(?=\**moves)))??[ *]*(?:moves)?[ *:]*""")


class MoveLine(NamedTuple):
    start: str | None
    """What stands before the moves: a board, a size or the piles."""
    moves: list[str]

    def play(self, rules: Rules[P, M], rolls: Sequence[int] = ()) -> P:
        position = replay(rules, [], rolls=rolls)[0]
        for number, move in enumerate(self.moves, 1):
            try:
                position = replay(rules, [rules.read_move(move)], position)[-1]
            except Refusal as refusal:
                which = msg("Move {number} cannot be played.", number=number)
                raise Unreadable(sentences(which, refusal.words)) from None
            position = replay(rules, [], position, rolls[number:])[0]
        return position

    def play_taking(self, rules: Rules[P, M], options: Options, example: str) -> P:
        """For TacTix and Nim, whose moves tell neither their start nor their rules."""
        return with_typed_roll(rules, self._play_from_start(rules, options, example), options)

    def _play_from_start(self, rules: Rules[P, M], options: Options, example: str) -> P:
        if self.start is not None:
            return self.play(rules)
        if options.get(START_REQUIRED):
            raise Unreadable(
                msg(
                    'Moves do not say where play began; put that first, as in "{example}".',
                    example=example,
                )
            )
        try:
            return self.play(rules)
        except Unreadable:
            raise Unreadable(
                msg(
                    "These moves do not fit the usual start under these rules. Give the match's "
                    'rules, and put its start first, as in "{example}".',
                    example=example,
                )
            ) from None


def with_typed_roll(rules: Rules[P, M], position: P, options: Options) -> P:
    """After a list of moves, ``limit`` can only be the roll."""
    if options.get("limit") is None:
        return position
    if not rules.dice:
        raise Unreadable(msg("The moves settle the limit, so leave that option out."))
    return rules.rolled(position, read_count(options["limit"], "limit", min(ROLLS), max(ROLLS)))


def read_move_line(text: str, example: str) -> MoveLine | None:
    """``None`` if the text holds no move, and so may be a board."""
    plain = fold(text, "board", LONGEST_BOARD)
    first = _MOVE.search(plain)
    if first is None:
        return None
    before = _BEFORE_MOVES.fullmatch(plain[: first.start()].rstrip(" [(\"'`“‘„"))
    line = plain[first.start() :]
    if before is None or not _BETWEEN_MOVES.fullmatch(_MOVE.sub("", line)):
        raise Unreadable(
            msg(
                'List the moves with commas, after the start if any, as in "{example}".',
                example=example,
            )
        )
    return MoveLine(before["start"] or None, _MOVE.findall(line))
