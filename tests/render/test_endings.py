import pytest

from bot.games.outcome import Outcome, Reason
from bot.games.rules import Seat
from bot.render.endings import ending
from bot.text import ENGLISH
from tests.pseudo import PSEUDO, escaped_words

OUTCOMES = [Outcome(reason, Seat.FIRST if reason.decides else None) for reason in Reason]


def test_every_reason_has_its_own_translatable_sentence():
    told = [PSEUDO(ending(outcome, "1", "2")) for outcome in OUTCOMES]
    assert len(set(told)) == len(Reason)
    assert all(words.endswith((".", "!")) and not escaped_words(words) for words in told)


@pytest.mark.parametrize(
    ("outcome", "words"),
    [
        (Outcome(Reason.PLAYED_OUT), "The match is a draw."),
        (Outcome(Reason.PLAYED_OUT, Seat.FIRST), "Ann wins!"),
        (Outcome(Reason.RESIGNED, Seat.SECOND), "Ann wins: {Bo} resigned."),
        (Outcome(Reason.ABORTED), "The match ended unplayed: time ran out before both had moved."),
    ],
)
def test_names_fill_the_sentence_as_they_are(outcome, words):
    assert ENGLISH(ending(outcome, "Ann", "{Bo}")) == words
