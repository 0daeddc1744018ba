"""What the TacTix and Nim solvers share: Easy, Medium, and the reasons that hold in both."""

from collections.abc import Callable, Mapping
from random import Random

from bot.games.analysis import Explanation, Solution, Value
from bot.games.rules import M
from bot.games.taking import RuleSet, Taking
from bot.text import Text, msg, plural, sentences

HORIZON = 6
"""Medium sees to the end of the match once a move leaves this many chips or fewer."""
_HORIZON_IN_A_SLIP = 1
_SLIP_CHANCE = 0.25
_WHIM_CHANCE = 0.25


def easy_move(takes: Mapping[M, int], rng: Random) -> M:
    """Mostly one of the largest takes; now and then any move. ``takes`` gives each move's size."""
    least = 1 if rng.random() < _WHIM_CHANCE else max(takes.values())
    return rng.choice([move for move, take in takes.items() if take >= least])


def medium_move(
    takes: Mapping[M, int],
    chips: int,
    wins: Callable[[M], bool],
    glance: Callable[[M], bool | None],
    rng: Random,
) -> M:
    """A win that it can see, else a move that looks right, else one that does not look wrong.

    ``wins`` is asked only about moves that leave at most ``HORIZON`` of the ``chips``. For any
    other, ``glance`` says whether a person would think it right (a mirror, say), wrong, or neither.
    Now and then Medium slips: it skips that glance, and sees no further than the last chip.
    """
    slips = rng.random() < _SLIP_CHANCE
    horizon = _HORIZON_IN_A_SLIP if slips else HORIZON
    moves = list(takes)
    rng.shuffle(moves)
    unseen = [move for move in moves if chips - takes[move] > horizon]
    for move in moves:
        if chips - takes[move] <= horizon and wins(move):
            return move
    plausible = []
    for move in () if slips else unseen:
        looks = glance(move)
        if looks:
            return move
        if looks is None:
            plausible.append(move)
    return (plausible or unseen or moves)[0]


def solution(taking: Taking, values: Mapping[M, Value]) -> Solution[M]:
    """A position's value from those of its moves. With no moves, the last chip has gone."""
    if not values:
        return Solution(Value.WIN if taking.misere else Value.LOSS, ())
    for value in (Value.WIN, Value.UNKNOWN):
        if best := tuple(move for move in values if values[move] is value):
            return Solution(value, best)
    return Solution(Value.LOSS, ())


def parity_loses(taking: Taking, chips: int) -> bool:
    """Whether the mover loses if every move from now on takes a single chip."""
    return chips % 2 == taking.misere


def wins_by_parity(taking: Taking, taken: int, left: int) -> bool | None:
    """Whether a move wins, where parity decides: in game 2, a take of 1 holds everyone to 1."""
    if taking.rule_set is not RuleSet.GAME_2:
        return None
    if not parity_loses(taking, left):
        return False
    return True if taken == 1 else None


def explain_by_counting(taking: Taking, taken: int, left: int, lone: bool) -> Explanation | None:
    """The reason for a move that counting settles. ``lone``: no two chips left can go together."""
    if not parity_loses(taking, left):
        return None
    if left == 0:
        return Explanation(msg("This move takes the last chip, which wins."))
    if left == 1:
        return Explanation(msg("This move leaves them the last chip, which they must take."))
    if lone:
        return Explanation(_lone_chips(taking, left))
    if wins_by_parity(taking, taken, left):
        held = msg("Once you take 1, every move must take 1.")
        return Explanation(sentences(held, _one_at_a_time(taking, left)))
    return None


def _lone_chips(taking: Taking, left: int) -> Text:
    if taking.misere:
        return plural(
            "This move leaves {count} lone chip, an odd number. They go one at a time, so they "
            "take the last.",
            "This move leaves {count} lone chips, an odd number. They go one at a time, so they "
            "take the last.",
            left,
        )
    return plural(
        "This move leaves {count} lone chip, an even number. They go one at a time, so you take "
        "the last.",
        "This move leaves {count} lone chips, an even number. They go one at a time, so you take "
        "the last.",
        left,
    )


def _one_at_a_time(taking: Taking, left: int) -> Text:
    if taking.misere:
        return plural(
            "This move leaves {count} chip, an odd number, so they take the last.",
            "This move leaves {count} chips, an odd number, so they take the last.",
            left,
        )
    return plural(
        "This move leaves {count} chip, an even number, so you take the last.",
        "This move leaves {count} chips, an even number, so you take the last.",
        left,
    )


def explain_defence(winning: int, replies: int) -> Explanation:
    """The reason for a move in a lost position, after which ``winning`` of the replies win."""
    if replies == 0:
        return Explanation(msg("This move takes the last chip and loses, but no move does better."))
    if winning == replies:
        return Explanation(
            msg("The position is lost, and every reply to this move keeps their win.")
        )
    return Explanation(
        plural(
            "The position is lost against perfect play, but they can still go wrong: "
            "{count} of their {replies} replies to this move keeps the win.",
            "The position is lost against perfect play, but they can still go wrong: "
            "{count} of their {replies} replies to this move keep the win.",
            winning,
            replies=replies,
        )
    )


THROWS_AWAY_THE_WIN = Explanation(
    msg("This move loses against perfect play, though another one wins.")
)
