import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.render.colours import UnreadableColour, contrast, read_colour, write_colour


@pytest.mark.parametrize(
    "text",
    [
        "#ff8800",
        "FF8800",
        "0xFF8800",
        " # ff8800 ",
        "#f80",
        "f80",
        "#ff8800ff",
        "`#ff8800`",
        "#ff8800;",
        "rgb(255, 136, 0)",
        "RGB (255 136 0)",
        "255, 136, 0",
        "＃ＦＦ８８００",
        "ｒｇｂ（２５５，１３６，０）",
        "\u200e#ff8800",
    ],
)
def test_a_colour_is_read_however_it_is_typed(text):
    assert read_colour(text, "board") == 0xFF8800


@pytest.mark.parametrize("text", ["lightseagreen", "Light Sea Green", "LIGHT-SEA_GREEN"])
def test_names_ignore_case_and_spacing(text):
    assert read_colour(text, "board") == 0x20B2AA


@pytest.mark.parametrize(
    "text",
    ["", "#", "#12", "#12345", "blurple", "rgb(1, 2)", "transparent", "@everyone", "f" * 10**6],
    ids=lambda text: text[:12],
)
def test_an_unreadable_colour_is_refused_by_its_option_alone(text):
    with pytest.raises(UnreadableColour) as refusal:
        read_colour(text, "highlight")
    assert str(refusal.value) == str(UnreadableColour("highlight"))
    assert "highlight" in str(refusal.value)


NUMBERS = st.sampled_from(["0", "-1", "50%", "300", "1e999", "-1e308", "none", ".5", "9deg"])
FUNCTIONS = st.builds(
    lambda name, parts, comma: f"{name}{comma.join(parts)})",
    st.sampled_from(["rgb(", "hsl(", "hwb(", "lab(", "oklch(", "color(srgb ", "color(--jzazbz "]),
    st.lists(NUMBERS, min_size=2, max_size=4),
    st.sampled_from([" ", ","]),
)


@settings(derandomize=True, deadline=None, max_examples=600)
@given(st.text() | st.text("#0x19af(), rgb%") | FUNCTIONS)
def test_any_text_gives_a_colour_or_a_refusal(text):
    try:
        colour = read_colour(text, "accent")
    except UnreadableColour as refusal:
        assert refusal.option == "accent"
    else:
        assert read_colour(write_colour(colour), "accent") == colour


def test_contrast_is_the_wcag_ratio():
    assert contrast(0x000000, 0xFFFFFF) == pytest.approx(21)
    assert contrast(0x767676, 0xFFFFFF) == pytest.approx(4.54, abs=0.01)
