import pytest
from babel import Locale

from bot.text import catalogues


@pytest.mark.parametrize("code", [*catalogues.codes(), "fi"])
def test_a_language_has_the_name_that_its_speakers_give_it(code):
    name = catalogues.own_name(code)
    assert name.casefold() == Locale.parse(code).display_name.casefold()
    assert not name[0].islower()
