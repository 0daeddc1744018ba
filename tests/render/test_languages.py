"""Every kind of picture, in languages that show up escaped, clipped and undrawable words."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from gettext import NullTranslations
from itertools import product

import pytest

from bot import render
from bot.features.ratings.graph import rating_graph
from bot.games import GAMES
from bot.games.analysis import Review, ReviewedMove, Value
from bot.games.notation import Cell
from bot.games.outcome import Outcome, Reason
from bot.games.rules import Seat
from bot.games.taking import RuleSet
from bot.render import status
from bot.render.artist import example
from bot.render.raster import lettering
from bot.render.raster.canvas import Canvas
from bot.render.scene import Picked
from bot.render.theme import DEFAULT_THEME as THEME
from bot.render.words import VALUE_NAMES
from bot.text import ENGLISH, Language, catalogues
from bot.text.template import TEMPLATE, read
from tests.features.tournaments.test_pictures import NAMES, knockout, table
from tests.pseudo import PSEUDO, escaped_words
from tests.render.dice import dice_match
from tests.render.scenes import NIM, NTT, NTT_4, TACTIX, analysed, match


class Rewording(NullTranslations):
    def __init__(self, reword):
        super().__init__()
        self.gettext = reword
        self.pgettext = lambda context, message: reword(message)
        self.ngettext = lambda one, many, count: reword(many)


def outside_gaps(pattern, replacement):
    return lambda message: re.sub(
        rf"(\{{\w+\}})|{pattern}", lambda m: m[1] or replacement(m[0]), message
    )


WORDY = Language("de", Rewording(outside_gaps("[A-Za-z]+", lambda word: f"{word}äЩ{word}")))
JAPANESE = Language("ja", Rewording(outside_gaps("[A-Za-z]+", lambda word: "勝ち")))


def scenes():
    for rules in (NTT, NTT_4, TACTIX, NIM):
        played = match(rules)
        early, moves = played[2], rules.moves(played[2].position)
        yield from (played[0], early, played[-1], analysed(early), replace(early, hint=moves[0]))
        for rest, wins in product(VALUE_NAMES, (0, 1, 2)) if rules is NIM else ():
            values = dict.fromkeys(moves, rest) | dict.fromkeys(moves[:wins], Value.WIN)
            yield replace(early, values=values)
        for reason in Reason:
            if reason is not Reason.PLAYED_OUT:
                yield replace(
                    early, outcome=Outcome(reason, Seat.SECOND if reason.decides else None)
                )
    yield example(NTT, "a1=1 b1=2 c1=3 a2=4 b2=7 c2=6 a3=9 b3=8 c3=5")
    yield replace(example(NTT), picked=Picked(number=5))
    yield replace(example(NIM), picked=Picked(pile=1))
    for other in (Cell(0, 1), Cell(1, 0)):
        yield replace(example(TACTIX), picked=Picked((Cell(0, 0), other)))


def dice_pictures(say):
    for game in ("tactix", "nim"):
        rules, scenes, review = dice_match(game)
        yield render.chance_graph(review, rules, "x", THEME, say)
        yield from (render.picture(scene, THEME, say) for scene in scenes)


def reviews():
    move = NIM.moves(NIM.start())[0]
    mixed = [Value.WIN, Value.DRAW, Value.LOSS, Value.UNKNOWN]
    for values in ([Value.WIN], [Value.UNKNOWN], [Value.DRAW, Value.LOSS], mixed):
        first = [ReviewedMove(Seat.FIRST, move, *values[:2])] if values[1:] else []
        later = [ReviewedMove(Seat.SECOND, move, Value.UNKNOWN, Value.UNKNOWN) for _ in values[2:]]
        yield Review((*first, *later), tuple(values))


def tournament_pictures(say):
    names = dict.fromkeys(NAMES, "太郎")
    yield table(names, say)
    yield knockout(names, say)


def every_picture(say):
    days = [(datetime(2026, 3, day, tzinfo=UTC), 1000 + day) for day in (1, 28)]
    return [
        *(render.picture(scene, THEME, say) for scene in scenes()),
        *(render.rules_picture(game, THEME, say) for game in GAMES),
        *(render.value_graph(review, NIM, "x", THEME, say) for review in reviews()),
        *(render.replay(scene, THEME, say) for scene in match(NIM)[:2]),
        *dice_pictures(say),
        rating_graph(days, THEME, say),
        render.strip([example(rules) for rules in (NTT, TACTIX, NIM)], THEME, say),
        render.sample(THEME, say),
        *tournament_pictures(say),
    ]


@pytest.fixture
def lettered(monkeypatch):
    """The words of each mask of text that is asked for, with no tile kept from before."""
    words = {}

    def noting(draw):
        def noted(text, *sizes):
            mask = draw(text, *sizes)
            words[mask] = text
            return mask

        return noted

    for name in ("line", "paragraph"):
        monkeypatch.setattr(lettering, name, noting(getattr(lettering, name)))
    status._band.cache_clear()
    return words


def test_no_word_escapes_translation(lettered):
    alts = [drawn.alt for drawn in every_picture(PSEUDO)]
    boards = [render.text_board(scene, PSEUDO) for scene in scenes()]
    assert PSEUDO(GAMES["ntt"].title) in lettered.values()
    as_typed = "|".join(["#[0-9a-f]{6}", *RuleSet])
    everything = re.sub(as_typed, "", " ".join([*lettered.values(), *alts, *boards]))
    marks = re.findall("[fsFS]+", everything)  # Taken chips on a Nim text board.
    assert set(escaped_words(everything, allowed=marks)) == set()


def test_a_picture_is_not_reused_in_another_language():
    scene = match(NTT)[-1]
    english, other, again = (
        render.picture(scene, THEME, say) for say in (ENGLISH, PSEUDO, ENGLISH)
    )
    assert english == again
    assert english.data != other.data


@pytest.mark.parametrize("code", ["en", "de", "uk", "wordy"])
def test_words_stay_inside_the_picture_and_clear_of_each_other(code, lettered, monkeypatch):
    say = WORDY if code == "wordy" else catalogues.language(code)
    painted, paint = {}, Canvas.paint

    def noted(canvas, mask, ink, x, y, align=0.5):
        if len(lettered.get(mask, "")) > 4:
            left, top = int(x - mask.width * align), int(y - mask.height / 2)
            box = (left, top, left + mask.width, top + mask.height, lettered[mask])
            painted.setdefault(canvas, []).append(box)
        paint(canvas, mask, ink, x, y, align)

    monkeypatch.setattr(Canvas, "paint", noted)
    assert all(len(drawn.alt) <= 1024 for drawn in every_picture(say))
    assert len(painted) > 50
    for canvas, boxes in painted.items():
        for index, (left, top, right, bottom, words) in enumerate(boxes):
            assert 0 <= left < right <= canvas.width, words
            assert 0 <= top < bottom <= canvas.height, words
            for x0, y0, x1, y1, other in boxes[:index]:
                assert right <= x0 or x1 <= left or bottom <= y0 or y1 <= top, (words, other)


def test_a_script_that_the_font_lacks_is_in_the_alt_text_and_not_in_the_picture(lettered):
    assert all("勝ち" in drawn.alt for drawn in every_picture(JAPANESE))
    shown = {words for mask, words in lettered.items() if mask.coverage.any()}
    assert {"★", "=", "—", "→", str(match(NIM)[2].moves[-1])} <= shown
    assert not any("勝" in words for words in shown)


def test_a_caption_carries_the_words_that_a_picture_goes_without():
    early = match(NIM)[2]
    _, _, review = dice_match("nim")
    wordless = {
        "↖ ↗ ↙ ↘": lambda say: render.rules_picture("ntt", THEME, say),
        "● n:": lambda say: render.picture(analysed(early), THEME, say),
        "↑ ↓ !! ▨": lambda say: render.value_graph(list(reviews())[-1], NIM, "x", THEME, say),
        "↑ ↓ ━": lambda say: render.chance_graph(review, NIM, "x", THEME, say),
        "·": lambda say: next(tournament_pictures(say)),
        "→": lambda say: list(tournament_pictures(say))[1],
    }
    for signs, draw in wordless.items():
        caption = draw(JAPANESE).caption
        assert all(sign in caption for sign in ("勝ち", *signs.split())), caption
        assert re.sub(r"( · )?#\d `太郎`", "", draw(WORDY).caption) == ""


@pytest.mark.parametrize("code", sorted(set(catalogues.codes()) - {"ja"}))
def test_the_font_has_every_letter_of_the_latin_and_cyrillic_catalogues(code):
    say = catalogues.language(code)
    drawn = [m for m in read(TEMPLATE) if any("bot/render" in name for name, _ in m.locations)]
    singular = (m for m in drawn if not m.pluralizable)
    words = [
        say.catalogue.pgettext(m.context, m.id) if m.context else say.catalogue.gettext(m.id)
        for m in singular
    ]
    assert len(words) > 100
    assert [each for each in words if not lettering.can_draw(each)] == []
