"""Hypothesis strategies for what may reach a parser: near misses, noise and any JSON value."""

from functools import cache

from hypothesis import strategies as st

_PIECES = [
    *"abcdfzox0123456789 .-=:/,;@_×\n\t",
    *("top", "middle", "left", "to", "from", "take", "random", "ring", "16", "100", "9" * 12),
    *("@everyone", "<@1>", "ｂ", "２", "²", "٣", "½", "İ", "ﷺ", "…", "\u202e", "\x00", "\ud800"),
]
noise = st.lists(st.sampled_from(_PIECES), max_size=8).map("".join) | st.text(max_size=12)
json_values = st.one_of(
    noise,
    st.none(),
    st.booleans(),
    st.integers(-3, 120),
    st.sampled_from([10**30, 2.0, 1e300, float("nan"), float("inf"), [], [3, 5], {"a": 1}]),
)


def near(*samples):
    """A sound text, or one with a slice replaced."""

    def splice(text, start, length, insert):
        start %= len(text) + 1
        return text[:start] + insert + text[start + length :]

    texts, inserts = st.sampled_from(samples), st.sampled_from(["", *_PIECES])
    return texts | st.builds(splice, texts, st.integers(0, 40), st.integers(0, 2), inserts)


BOARDS = {
    "ntt": near("9 6 ./2 1 7/. . 4", ".1./.../...", "12 15 . 3/. 7 2 5/. 4 . 14/16 . 11 ."),
    "tactix": near("oo.o/oooo/o.oo", "3x4", "o", "ring"),
    "nim": near("3 5 7", "20", "0"),
}


@cache
def options(game, board_key="board"):
    """Mostly sound, so that the later checks are reached too."""
    sound = {
        "rules": st.sampled_from(["game-1", "game-2", "game-3", "classic"]),
        "last": st.sampled_from(["wins", "loses"]),
        "limit": st.integers(1, 5),
        "size": st.integers(3, 4),
    }
    base = st.fixed_dictionaries({board_key: BOARDS[game]}, optional=sound)
    spoiled = st.dictionaries(st.sampled_from([board_key, *sound]), json_values, max_size=1)
    return st.builds(dict.__or__, base, spoiled)
