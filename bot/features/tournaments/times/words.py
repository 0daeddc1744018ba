"""Turns the numbers that people spell out in a time into digits."""

import re

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = {word: n for n, word in enumerate(f"{_UNITS}|{_TEENS}".split("|"), 1)}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS.split("|"), 2)}
_FROM_TEN = rf"(?:{_TENS})(?:[ -](?:{_UNITS})\b)?|{_TEENS}"
_SPELT = rf"\b({_FROM_TEN}|{_UNITS})(?:[ -]({_FROM_TEN}))?(?=\b|[ap]m\b)"

_PHRASES = (
    (r"\bhalf (?:an )?hour\b", "30 minutes"),
    (r"\b(?:a )?quarter (?:of an )?hour\b", "15 minutes"),
    (r"\ban? (?=second|min|hour|day|week)", "1 "),
    (r"\b(\d+)( [a-z]+)? and a half\b", r"\1.5\2"),
    (r"\bhalf past\b", "30 past"),
    (r"\b(?:a )?quarter past\b", "15 past"),
    (r"\b([1-5]\d) past (\d\d?)", r"\2:\1"),
    (r" ?\bo['’ ]?clock\b", ":00"),
)


def in_digits(plain: str) -> str:
    """``seven thirty`` is ``7:30``, and ``an hour and a half`` is ``1.5 hour``."""
    plain = re.sub(_SPELT, lambda found: ":".join(map(_sum, filter(None, found.groups()))), plain)
    for phrase, digits in _PHRASES:
        plain = re.sub(phrase, digits, plain)
    # Not "to 1" or "to 12", where an am or a pm would change sides.
    return re.sub(
        r"\b(?:a )?quarter to ([2-9]|1[01])(?!\d)", lambda h: f"{int(h[1]) - 1}:45", plain
    )


def _sum(words: str) -> str:
    return str(sum(_VALUES[word] for word in re.split("[ -]", words)))
