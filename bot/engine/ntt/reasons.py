"""Puts into words what a move does."""

from bot.domain.analysis import Explanation, Value
from bot.engine.ntt.analyst import Verdict
from bot.engine.ntt.boards import Board, Placement, after
from bot.engine.ntt.tactics import OpenLine, safe_moves, threats, wins
from bot.games.ntt import NttRules


def explain(rules: NttRules, board: Board, move: Placement, verdict: Verdict) -> Explanation:
    child = after(board, move)
    for line in wins(board):
        if (line.gaps[0], line.need) == move:
            total = " + ".join(str(child[cell]) for cell in line.line)
            return Explanation(f"It wins now: {_name(rules, line)} makes {total} = {rules.target}.")
    if 0 not in child:
        return Explanation("It fills the last cell, and the match is drawn.")
    if gifts := wins(child):
        cornered = not safe_moves(board) and not wins(board)
        opening = "No move is safe, and this one leaves" if cornered else "It leaves"
        return Explanation(
            f"{opening} them {_name(rules, gifts[0])} to complete, so they win if they see it."
        )

    sentences = [
        f"It blocks {_name(rules, line)}, which needs their {line.need}." for line in threats(board)
    ]
    sentences += _pressure(rules, child)
    sentences.append(_outlook(verdict))
    return Explanation(" ".join(sentences))


def _pressure(rules: NttRules, child: Board) -> list[str]:
    """What the move does to the opponent, who is to move in ``child``."""
    made = {line.gaps[0]: line for line in threats(child)}
    named = [f"your {line.need} on {rules.cell(cell)}" for cell, line in made.items()]
    safe = len(safe_moves(child))
    if len(made) > 1:
        count = {2: "two", 3: "three"}.get(len(made), "several")
        listed = f"{', '.join(named[:-1])} and {named[-1]}"
        return [f"It makes {count} threats, {listed}, and they can block only one."]
    if made and safe:
        return [f"It threatens to win with {named[0]}, so they must fill that cell."]
    if made:
        return [f"It threatens to win with {named[0]}, and any block gives you another line."]
    if not safe:
        return ["It leaves them no safe move: whatever they play, you can complete a line."]
    return ["It leaves them no line to complete."]


def _outlook(verdict: Verdict) -> str:
    if verdict.within == 2:
        return "You win on your next move."
    if verdict.within:
        return f"It forces a win within {verdict.within} of your moves, counting this one."
    if verdict.hopeless:
        return "Every move loses against perfect play, but they still have to find the way."
    return {
        Value.WIN: "It forces a win, however they defend.",
        Value.DRAW: "It holds the draw.",
        Value.LOSS: "It loses against perfect play, but they still have to find the way.",
        Value.UNKNOWN: "The result is not proved from here, so this is only a guess.",
    }[verdict.value]


def _name(rules: NttRules, line: OpenLine) -> str:
    first, last = rules.cell(line.line[0]), rules.cell(line.line[-1])
    if first.row == last.row:
        return f"row {first.row + 1}"
    if first.column == last.column:
        return f"column {str(first)[0]}"
    return f"the diagonal from {first} to {last}"
