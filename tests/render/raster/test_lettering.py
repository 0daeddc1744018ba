import pytest

from bot.render.raster.lettering import can_draw, line, paragraph

ALPHABETS = {
    "Spanish and Portuguese": "áàâãçéêíñóôõúü¿¡ºª",
    "French": "àâæçéèêëîïôœùûÿ«»’\u00a0\u202f",
    "German": "äöüẞß„“",
    "Turkish": "çğıİöşü",
    "Russian and Ukrainian": "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїʼ№",
    "signs": "×–—…→↓★",
}


@pytest.mark.parametrize("letters", ALPHABETS.values(), ids=ALPHABETS)
def test_the_font_has_the_alphabet(letters):
    assert can_draw(letters + letters.upper())


@pytest.mark.parametrize("words", ["奇数の番", "b2 を選択", "Ωμέγα"])
def test_words_with_a_missing_glyph_are_left_out_whole(words):
    assert not line(words, 24).coverage.any()
    assert not paragraph(words, 24, 200, 100).coverage.any()


@pytest.mark.parametrize("size", [22, 26, 36])
@pytest.mark.parametrize("letter", "ÅĞİЙÎїjçşДЩ")
def test_accents_and_tails_are_not_cut_off(letter, size):
    alone = line(letter, size).coverage.sum()
    roomy = line(f"  {letter}  Åj", size).coverage.sum()
    assert alone == pytest.approx(roomy - line("  Åj", size).coverage.sum(), rel=0.02)


def test_long_words_shrink_to_their_space():
    words = "Donaudampfschifffahrtsgesellschaft hat den letzten Stein genommen"
    assert 150 < line(words, 34, 200).width <= 200
    fitted = paragraph(words, 34, 200, 60)
    assert 150 < fitted.width <= 200
    assert fitted.height <= 60
