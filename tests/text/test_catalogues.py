"""The template, the catalogues, and the check that translators run."""

import re
import subprocess
import sys
from datetime import date

import discord
import pytest
from babel.messages import Catalog

from bot.games.analysis import percent
from bot.games.cell_words import EXAMPLE
from bot.games.errors import Unreadable
from bot.games.notation import read_cell
from bot.text import ENGLISH, Joined, catalogues, msg, sentences
from bot.text.check import faults
from bot.text.template import LIMIT, TEMPLATE, extracted, read, unexplained

TRANSLATED = catalogues.codes()[1:]


def test_the_template_is_not_stale():
    def entries(catalogue):
        return {
            (m.context, m.id, " ".join(m.auto_comments), *(name for name, _ in m.locations))
            for m in catalogue
            if m.id
        }

    assert entries(read(TEMPLATE)) == entries(extracted()), "Run make messages."


def test_the_translator_is_told_what_fills_every_gap():
    assert {m.id: gaps for m in read(TEMPLATE) if (gaps := unexplained(m))} == {}


def test_no_sentence_begins_with_an_it_whose_gender_a_translator_cannot_know():
    begins = re.compile(r"(^|[.!?] )Its? ")
    forms = (m.id if m.pluralizable else [m.id] for m in read(TEMPLATE))
    assert [words for each in forms for words in each if begins.search(words)] == []


@pytest.mark.parametrize(
    ("code", "written"), [("en", "58.8% 5 Jan 2026"), ("de", "58,8 % 05.01.2026")]
)
def test_fractions_and_dates_are_written_in_the_readers_way(code, written):
    said = catalogues.language(code)(Joined((percent(0.588), date(2026, 1, 5)), " "))
    assert said.split() == written.split()


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated_with_its_gaps_and_plural_forms(code):
    catalogue = read(catalogues.FOLDER / f"{code}.po")
    assert list(faults(read(TEMPLATE), catalogue)) == []
    assert str(catalogue.locale) == code


CHIPS = ("One chip", "{count} chips")


@pytest.mark.parametrize(
    ("locale", "english", "translated", "fault"),
    [
        ("de", "Row {row}", "", "is not translated"),
        ("de", "Row {row}", "Reihe {reihe}", "these gaps: {row}"),
        ("de", "Row {row}", "Reihe {row.real}", "these gaps: {row}"),
        ("de", "Row {row}", "Reihe {row} {", "brace"),
        ("de", "Use `/nim board`.", "Nutze `/nim brett`.", "backticks"),
        ("de", "See /preferences", "Siehe /einstellungen", "the command /preferences"),
        ("de", "**Won**", "**Gewonnen", "'**' 2 times"),
        ("de", "Won", "*Gewonnen", "asterisk"),
        ("de", "Won", "G" * 46, "allows 45"),
        ("de", CHIPS, ("Ein Stein", ""), "2 forms"),
        ("de", CHIPS, ("Ein Stein", "{count} Steine"), None),
        ("uk", CHIPS, ("Одна фішка", "{count} фішки", "{count} фішок"), "these gaps: {count}"),
        ("uk", CHIPS, ("{count} фішка", "{count} фішки"), "3 forms"),
        ("ja", CHIPS, ("{count}枚",), None),
    ],
)
def test_the_check_names_what_is_wrong(locale, english, translated, fault):
    template, catalogue = Catalog(), Catalog(locale)
    template.add(english, auto_comments=[LIMIT.format(45)])
    catalogue.add(english, translated)
    found = "\n".join(faults(template, catalogue))
    assert fault in found if fault else not found


def test_a_locale_of_discord_has_the_nearest_language_or_else_english():
    nearest = {locale.value: catalogues.nearest(locale.value) for locale in discord.Locale}
    assert set(nearest.values()) == set(catalogues.codes())
    assert [nearest[name] for name in ("es-419", "es-ES", "pt-BR")] == ["es", "es", "pt_BR"]
    assert nearest["en-GB"] == nearest["en-US"] == catalogues.nearest("../tlh") == "en"


def test_no_catalogue_is_read_before_it_is_wanted():
    script = "import sys, bot.cli, bot.client; sys.exit('babel.messages' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_japanese_has_no_space_after_a_sentence():
    said = sentences("はい。", "**勝ち！**", "b1=1", "#2")
    assert catalogues.language("ja")(said) == "はい。**勝ち！** b1=1 #2"
    assert ENGLISH(said) == "はい。 **勝ち！** b1=1 #2"


def test_a_message_that_a_catalogue_lacks_is_english():
    assert catalogues.language("de")(msg("A new {thing}", thing="b1")) == "A new b1"


@pytest.mark.parametrize("code", catalogues.codes())
def test_the_example_of_a_cell_is_read_and_so_are_english_and_notation(code):
    say = catalogues.language(code)
    typed = say(EXAMPLE), say(EXAMPLE).upper(), "top middle", "B1", "В1"
    assert {str(read_cell(text, 3, 3, say)) for text in typed} == {"b1"}


@pytest.mark.parametrize(
    ("code", "typed", "cell"),
    [
        ("de", "Unten rechts.", "c3"),
        ("es", "arriba a la izquierda", "a1"),
        ("fr", "en bas a droite", "c3"),
        ("pt_BR", "canto superior esquerdo", "a1"),
        ("tr", "SOL ÜST", "a1"),
        ("tr", "sag alt", "c3"),
        ("uk", "Верхній лівий", "a1"),
        ("ru", "Нижняя правая", "c3"),
        ("ru", "ЦЕНТР", "b2"),
        ("ja", "左上", "a1"),
        ("ja", "右　下。", "c3"),
        ("ja", "真ん中", "b2"),
    ],
)
def test_a_cell_is_read_in_the_words_of_a_language(code, typed, cell):
    assert str(read_cell(typed, 3, 3, catalogues.language(code))) == cell


@pytest.mark.parametrize("typed", ["上", "上下", "左上右", "中" * 200, "oben links"])
def test_words_that_name_no_one_cell_are_refused(typed):
    with pytest.raises(Unreadable):
        read_cell(typed, 3, 3, catalogues.language("ja"))
