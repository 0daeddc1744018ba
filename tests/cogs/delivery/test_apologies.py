import pytest

from bot.text import ENGLISH
from cogs.delivery import refusals
from db.failure import StorageFailed


@pytest.mark.parametrize(
    "apology",
    [
        refusals.saved_but_not_shown,
        refusals.cut_short,
        lambda match_id: refusals.storage_failed(StorageFailed(uncertain=True), match_id),
    ],
)
def test_only_a_request_about_a_match_is_sent_to_its_board(apology):
    assert "`board`" in ENGLISH(apology(12))
    assert "board" not in ENGLISH(apology(0)) + ENGLISH(apology(None))
