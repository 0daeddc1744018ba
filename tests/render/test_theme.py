from dataclasses import fields, replace

import pytest
from coloraide import Color

from bot.games.errors import Refusal, Unreadable
from bot.render.colours import write_colour
from bot.render.theme import DEFAULT_THEME, PRESETS, ROLES, Theme, TooAlike
from tests.pseudo import PSEUDO, escaped_words


def test_roles_are_the_fields_of_a_theme():
    assert tuple(field.name for field in fields(Theme)) == ROLES


@pytest.mark.parametrize("theme", PRESETS.values(), ids=PRESETS)
def test_every_preset_would_be_accepted_if_typed(theme):
    typed = {role: write_colour(getattr(theme, role)) for role in ROLES}
    assert DEFAULT_THEME.recoloured(typed) == theme


def test_roles_that_are_not_given_keep_their_colour():
    assert DEFAULT_THEME.recoloured({"first": "lime"}) == replace(DEFAULT_THEME, first=0x00FF00)


def test_an_unreadable_colour_names_its_option():
    with pytest.raises(Unreadable, match="The second colour is unreadable"):
        DEFAULT_THEME.recoloured({"first": "lime", "second": "limey"})


def test_an_unknown_role_is_refused():
    with pytest.raises(Unreadable, match="only the colours accent, board"):
        DEFAULT_THEME.recoloured({"border": "red"})


@pytest.mark.parametrize(
    ("one", "other"),
    [("first", "second"), ("board", "first"), ("board", "second"), ("board", "highlight")],
)
def test_near_twins_are_refused_with_both_roles(one, other):
    with pytest.raises(TooAlike, match=f"The {one} colour .* the {other} colour .* too alike, so"):
        DEFAULT_THEME.recoloured({one: "#008000", other: "#058405"})


@pytest.mark.parametrize(
    "changes",
    [
        {"first": "red", "second": "green"},
        {"first": "blue", "second": "navy"},
        {"board": "white", "first": "yellow", "second": "pink"},
        {"board": "grey"},
        {"accent": "black", "board": "black"},
        {"first": "gold", "highlight": "gold"},
    ],
)
def test_colours_that_can_be_told_apart_are_accepted(changes):
    assert DEFAULT_THEME.recoloured(changes) != DEFAULT_THEME


@pytest.mark.parametrize("vision", ["protan", "deutan", "tritan", "grayscale"])
def test_the_colour_blind_preset_stays_distinct_in_every_vision(vision):
    theme = PRESETS["colour-blind"]
    seen = [Color(write_colour(getattr(theme, role))).filter(vision) for role in ROLES[1:]]
    gaps = [a.delta_e(b, method="2000") for i, a in enumerate(seen) for b in seen[:i]]
    assert min(gaps) > 15


@pytest.mark.parametrize(
    "changes",
    [
        {"border": "red"},
        {"first": "limey"},
        {"first": "#008000", "second": "#058405"},
        *({"board": "#008000", role: "#058405"} for role in ("first", "second", "highlight")),
    ],
)
def test_refusals_are_worded_in_the_readers_language(changes):
    with pytest.raises(Refusal) as refusal:
        DEFAULT_THEME.recoloured(changes)
    assert escaped_words(PSEUDO(refusal.value.words)) == []
