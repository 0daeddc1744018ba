"""The eight opponents of each game, weakest first. ``benchmarks.ladder`` measures their order."""

from dataclasses import dataclass
from random import Random
from typing import Any

from bot.features.ladder import habits
from bot.features.ladder.habits import ALL_LINES, DIAGONALS, ROWS, ROWS_AND_COLUMNS, Habit
from bot.features.ladder.starts import Starts
from bot.features.lessons.courses.study import Study
from bot.games.players import Level
from bot.text import Text, msg, msg_in, plural, sentences

NAMES = (
    # Translators: an animal, as the name of an opponent.
    msg_in("opponent", "Chick"),
    # Translators: an animal, as the name of an opponent.
    msg_in("opponent", "Mouse"),
    # Translators: an animal, as the name of an opponent.
    msg_in("opponent", "Frog"),
    # Translators: an animal, as the name of an opponent.
    msg_in("opponent", "Rabbit"),
    # Translators: an animal, as the name of an opponent.
    msg_in("opponent", "Cat"),
    # Translators: an animal, as the name of an opponent.
    msg_in("opponent", "Bear"),
    # Translators: an animal, as the name of an opponent.
    msg_in("opponent", "Fox"),
    # Translators: an animal, as the name of an opponent.
    msg_in("opponent", "Owl"),
)
RUNGS = len(NAMES)


@dataclass(frozen=True, slots=True)
class Opponent:
    says: Text
    """Its character, which must be true of its habits."""
    habits: tuple[Habit, ...] | None
    """Each chooses among the moves that those before it like best. ``None`` for perfect play."""
    starts: Starts | None = None

    def options(self, study: Study, rng: Random) -> list[Any]:
        """The moves that it likes equally."""
        if self.habits is None:
            return [study.solver.choose(study.position, Level.HARD, rng)]
        moves = list(study.rules.moves(study.position))
        for habit in self.habits:
            liking = {move: habit(study, move) for move in moves}
            most = max(liking.values())
            moves = [move for move in moves if liking[move] == most]
        return moves


_PERFECT = msg("I never make a mistake. You start with a win, and you must keep it to the end.")
_TWO_AHEAD = msg("I see two moves ahead: mine, and your answer to it.")
_NO_LAST_CHIP = msg("I keep thinking that the last chip loses, so I try to leave it to you.")
_EVEN = msg("I like to leave an even number of chips.")
_PATIENT = msg("I take single chips, and wait.")


def _with_an_endgame(chips: int, says: Text, early: tuple[Habit, ...], starts: Starts) -> Opponent:
    perfect = plural(
        "With {count} chip or fewer left, I play perfectly.",
        "With {count} chips or fewer left, I play perfectly.",
        chips,
    )
    return Opponent(sentences(says, perfect), (habits.with_few_chips(chips), *early), starts)


_NTT_EASY, _NTT_ANY = Starts((2,), (0.2, 1)), Starts((2, 3))
_NTT_LONG, _NTT_NARROW = Starts((2,), (0, 0.18)), Starts((2,), (0, 0.08))
_NTT = (
    Opponent(
        msg("I mix up odd and even, so I set up lines for you and pass over my own."),
        (habits.lets_a_win_go, habits.sets_up_theirs, habits.shuns_its_own),
        _NTT_EASY,
    ),
    Opponent(
        msg("I notice a win only on a diagonal, and I keep setting up lines for you."),
        (habits.finishes(DIAGONALS), habits.sets_up_theirs),
        _NTT_ANY,
    ),
    Opponent(
        msg("I always play my highest number, and I never add anything up."),
        (habits.plays_highest,),
        Starts((2, 3), (0.1, 1)),
    ),
    Opponent(
        msg("I finish a row when I can, but I never look at the columns or the diagonals."),
        (habits.finishes(ROWS),),
        _NTT_ANY,
    ),
    Opponent(
        msg("I finish any line that I can and set up my own, but I never block yours."),
        (habits.finishes(ALL_LINES), habits.sets_up_its_own),
        Starts((2,)),
    ),
    Opponent(
        msg("I watch every row and every column, but I never look at the diagonals."),
        (habits.finishes(ROWS_AND_COLUMNS), habits.guards(ROWS_AND_COLUMNS)),
        _NTT_LONG,
    ),
    Opponent(_TWO_AHEAD, (habits.finishes(ALL_LINES), habits.guards(ALL_LINES)), _NTT_LONG),
    Opponent(_PERFECT, None, _NTT_NARROW),
)

_TACTIX_SHORT, _TACTIX_LONG = Starts((2, 3)), Starts((1, 2))
_TACTIX = (
    Opponent(
        _NO_LAST_CHIP, (habits.shuns_the_last, habits.leaves_odd, habits.takes_least), _TACTIX_SHORT
    ),
    Opponent(
        msg("I nibble one chip at a time, whatever happens."), (habits.takes_least,), _TACTIX_SHORT
    ),
    Opponent(msg("I always grab the longest run that I can."), (habits.takes_most,), _TACTIX_LONG),
    _with_an_endgame(
        4,
        msg("I look only along the rows, and take all that I can."),
        (habits.takes_from_a_row, habits.takes_most),
        _TACTIX_LONG,
    ),
    _with_an_endgame(5, _PATIENT, (habits.takes_least,), _TACTIX_LONG),
    _with_an_endgame(7, _EVEN, (habits.leaves_even,), _TACTIX_LONG),
    _with_an_endgame(9, _PATIENT, (habits.takes_least,), _TACTIX_LONG),
    Opponent(_PERFECT, None, _TACTIX_LONG),
)

_NIM_ANY = Starts((1, 2, 3), least_moves=10)
_PAIRS = msg("I make two piles equal whenever I can.")
_NIM = (
    Opponent(_NO_LAST_CHIP, (habits.shuns_the_last,), _NIM_ANY),
    Opponent(
        msg("I nibble one chip at a time, always from the largest pile."),
        (habits.takes_from_the_largest, habits.takes_least),
        _NIM_ANY,
    ),
    Opponent(msg("I always grab the whole of the largest pile."), (habits.takes_most,), _NIM_ANY),
    Opponent(_PAIRS, (habits.pairs_piles,), _NIM_ANY),
    _with_an_endgame(8, _EVEN, (habits.leaves_even,), _NIM_ANY),
    _with_an_endgame(10, _PAIRS, (habits.pairs_piles,), _NIM_ANY),
    _with_an_endgame(9, _PATIENT, (habits.takes_least,), _NIM_ANY),
    Opponent(_PERFECT, None, _NIM_ANY),
)

_CAREFUL = habits.wins_at_once, habits.gives_no_win
_ANY_GAME = (
    Opponent(msg("I play any move that comes into my head."), ()),
    Opponent(msg("I take a win when it is there, and I see no further."), (habits.wins_at_once,)),
    Opponent(_TWO_AHEAD, _CAREFUL),
    *(
        Opponent(
            plural(
                "I play perfectly when I have at most {count} move to choose from.",
                "I play perfectly when I have at most {count} moves to choose from.",
                most,
            ),
            (habits.with_few_choices(most), *_CAREFUL),
        )
        for most in (4, 6, 9, 14)
    ),
    Opponent(_PERFECT, None),
)
_OWN = {"ntt": _NTT, "tactix": _TACTIX, "nim": _NIM}


def opponent(game: str, rung: int) -> Opponent:
    """Rungs count from 1. A game that has no opponents of its own gets general ones."""
    return _OWN.get(game, _ANY_GAME)[rung - 1]
