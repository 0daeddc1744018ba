"""Why a TacTix move wins, in plain words."""

from bot.engine.tactix.insight import are_lone, has_twin_islands, is_mirrored
from bot.engine.taking import explain_by_counting
from bot.games.analysis import Explanation
from bot.games.grid import Run
from bot.games.taking import Taking
from bot.text import msg, plural, sentences

UNPROVED = Explanation(
    msg(
        "This board is too large to solve here, so the move is a guess: it is not "
        "proved to win, and not proved to lose."
    )
)
LOSING = Explanation(
    msg("This move loses against perfect play. Whether another one wins is not proved.")
)
LOST = Explanation(
    msg("The position is lost against perfect play, so play on and hope for a mistake.")
)


def explain_by_pattern(taking: Taking, chips: int, move: Run) -> Explanation | None:
    """The reason, if the move wins by a strategy that a person can follow to the end."""
    left = chips ^ move.chips
    if reason := explain_by_counting(taking, move.length, left.bit_count(), are_lone(left)):
        return reason
    if taking.misere:
        return None
    if is_mirrored(left):
        return Explanation(
            msg(
                "This move mirrors: it leaves two matching halves, each the other turned upside "
                "down. Answer every move with its image in the other half, and you take the last "
                "chip."
            )
        )
    if has_twin_islands(left):
        return Explanation(
            msg(
                "This move leaves the groups of chips in matching pairs. Whatever they take from "
                "one group, take the same from its twin, and you take the last chip."
            )
        )
    return None


def explain_by_proof(
    wins: int | None, moves: int, replies: int, example: tuple[Run, Run] | None
) -> Explanation:
    """``wins`` of the ``moves`` win, if all are known. ``example`` is a reply and its answer."""
    if wins is None or moves == 1:
        verdict = msg("This move wins.")
    elif wins == 1:
        verdict = plural(
            "This move is the only one of your {count} that wins.",
            "This move is the only one of your {count} that wins.",
            moves,
        )
    else:
        # Translators: {moves} is the number of all the player's moves.
        verdict = plural(
            "This is one of {count} winning move among your {moves}.",
            "This is one of {count} winning moves among your {moves}.",
            wins,
            moves=moves,
        )
    proof = plural(
        "The solver has proved that their {count} reply leaves you a winning move.",
        "The solver has proved that each of their {count} replies leaves you a winning move.",
        replies,
    )
    if example is None:
        return Explanation(sentences(verdict, proof))
    reply, answer = map(str, example)
    line = msg("If they take {reply}, for example, answer {answer}.", reply=reply, answer=answer)
    return Explanation(sentences(verdict, proof, line))
