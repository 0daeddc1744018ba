import pytest

from bot.text import ENGLISH, all_of, lines, msg, msg_in, one_of, plural, sentences
from tests.pseudo import PSEUDO, escaped_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (msg("Row {row}", row=2), "Row 2"),
        (msg("{side} wins")(side=msg_in("side", "Odd")), "Odd wins"),
        (plural("{count} chip", "{count} chips", 1), "1 chip"),
        (plural("{count} chip", "{count} chips", 0), "0 chips"),
        (msg("You have {free}.", free=all_of([1, 3, 5])), "You have 1, 3 and 5."),
        (one_of(["a1", "b1", "c1"]), "a1, b1 or c1"),
        (lines(sentences(msg("Yes."), None, msg("No.")), sentences(), "b1=1"), "Yes. No.\nb1=1"),
    ],
)
def test_a_message_is_worded_in_the_language_that_is_asked_for(text, words):
    assert ENGLISH(text) == words
    assert escaped_words(PSEUDO(text)) == []


def test_a_name_in_a_gap_stays_text():
    assert ENGLISH(msg("{name} wins", name="{name} {0} %s")) == "{name} {0} %s wins"


def test_english_in_a_gap_is_found():
    assert escaped_words(PSEUDO(msg("The last chip {does}", does="wins"))) == ["wins"]
