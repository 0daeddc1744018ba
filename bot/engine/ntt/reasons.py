"""Puts into words what a move does."""

from typing import NamedTuple

from bot.engine.ntt.analyst import Verdict
from bot.engine.ntt.boards import Board, Placement, after
from bot.engine.ntt.tactics import OpenLine, safe_moves, threats, wins
from bot.games.analysis import Explanation, Value
from bot.games.notation import LETTERS
from bot.games.ntt import NttRules
from bot.text import Message, Text, all_of, msg, plural, sentences


class _ForEachLine(NamedTuple):
    """One sentence, written out for each kind of line, since its grammar may differ."""

    row: Message
    column: Message
    diagonal: Message

    def about(self, rules: NttRules, line: OpenLine) -> Message:
        first, last = rules.cell(line.line[0]), rules.cell(line.line[-1])
        if first.row == last.row:
            return self.row(row=first.row + 1)
        if first.column == last.column:
            return self.column(column=LETTERS[first.column])
        return self.diagonal(first=str(first), last=str(last))


_WINS = _ForEachLine(
    # Translators: {sum} is such as "1 + 5 + 9 = 15".
    msg("This move wins now: row {row} makes {sum}."),
    # Translators: {sum} is such as "1 + 5 + 9 = 15".
    msg("This move wins now: column {column} makes {sum}."),
    # Translators: {sum} is such as "1 + 5 + 9 = 15". {first} and {last} are cells.
    msg("This move wins now: the diagonal from {first} to {last} makes {sum}."),
)
_GIVES_AWAY = _ForEachLine(
    msg("This move leaves them row {row} to complete, so they win if they see it."),
    msg("This move leaves them column {column} to complete, so they win if they see it."),
    # Translators: {first} and {last} are cells.
    msg(
        "This move leaves them the diagonal from {first} to {last} to complete, so they win if "
        "they see it."
    ),
)
_MUST_GIVE_AWAY = _ForEachLine(
    msg(
        "No move is safe, and this one leaves them row {row} to complete, so they win "
        "if they see it."
    ),
    msg(
        "No move is safe, and this one leaves them column {column} to complete, so "
        "they win if they see it."
    ),
    # Translators: {first} and {last} are cells.
    msg(
        "No move is safe, and this one leaves them the diagonal from {first} to "
        "{last} to complete, so they win if they see it."
    ),
)
_BLOCKS = _ForEachLine(
    msg("This move blocks row {row}, which needs their {number}."),
    msg("This move blocks column {column}, which needs their {number}."),
    # Translators: {first} and {last} are cells.
    msg("This move blocks the diagonal from {first} to {last}, which needs their {number}."),
)
_OUTLOOKS = {
    Value.WIN: msg("This move forces a win, however they defend."),
    Value.DRAW: msg("This move holds the draw."),
    Value.LOSS: msg("This move loses against perfect play, but they still have to find the way."),
    Value.UNKNOWN: msg("The result is not proved from here, so this is only a guess."),
}


def explain(rules: NttRules, board: Board, move: Placement, verdict: Verdict) -> Explanation:
    child = after(board, move)
    for line in wins(board):
        if (line.gaps[0], line.need) == move:
            terms = " + ".join(str(child[cell]) for cell in line.line)
            return Explanation(_WINS.about(rules, line)(sum=f"{terms} = {rules.target}"))
    if 0 not in child:
        return Explanation(msg("This move fills the last cell, and the match is drawn."))
    if gifts := wins(child):
        cornered = not safe_moves(board) and not wins(board)
        return Explanation((_MUST_GIVE_AWAY if cornered else _GIVES_AWAY).about(rules, gifts[0]))
    blocks = [_BLOCKS.about(rules, line)(number=line.need) for line in threats(board)]
    return Explanation(sentences(*blocks, _pressure(rules, child), _outlook(verdict)))


def _pressure(rules: NttRules, child: Board) -> Text:
    """What the move does to the opponent, who is to move in ``child``."""
    made = {str(rules.cell(line.gaps[0])): line.need for line in threats(child)}
    if len(made) > 1:
        return _several_threats(made)
    safe = safe_moves(child)
    if made:
        [(cell, number)] = made.items()
        if safe:
            threat = msg(
                "This move threatens to win with your {number} on {cell}, so they must fill that "
                "cell."
            )
        else:
            threat = msg(
                "This move threatens to win with your {number} on {cell}, and any block gives you"
                " another line."
            )
        return threat(number=number, cell=cell)
    if not safe:
        return msg(
            "This move leaves them no safe move: whatever they play, you can complete a line."
        )
    return msg("This move leaves them no line to complete.")


def _several_threats(made: dict[str, int]) -> Text:
    # Translators: one item of the list {threats} in "It makes two threats, {threats}, and ...".
    item = msg("your {number} on {cell}")
    listed = all_of(item(number=number, cell=cell) for cell, number in made.items())
    if len(made) == 2:
        return msg(
            "This move makes two threats, {threats}, and they can block only one.", threats=listed
        )
    if len(made) == 3:
        return msg(
            "This move makes three threats, {threats}, and they can block only one.", threats=listed
        )
    return msg(
        "This move makes several threats, {threats}, and they can block only one.", threats=listed
    )


def _outlook(verdict: Verdict) -> Text:
    if verdict.within == 2:
        return msg("You win on your next move.")
    if verdict.within:
        return plural(
            "This move forces a win within {count} of your moves, counting this one.",
            "This move forces a win within {count} of your moves, counting this one.",
            verdict.within,
        )
    if verdict.hopeless:
        return msg("Every move loses against perfect play, but they still have to find the way.")
    return _OUTLOOKS[verdict.value]
