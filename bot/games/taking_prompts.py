"""The line on a TacTix or Nim board that says what the mover may take, and why no more."""

from typing import NamedTuple

from bot.games.taking import Last, Taking
from bot.text import Message, Text, msg, plural, sentences


class _Takes(NamedTuple):
    one: Message
    several: Message
    adjacent: Message

    def up_to(self, most: int, adjacent: bool) -> Message:
        if most == 1:
            return self.one
        return (self.adjacent if adjacent else self.several)(count=most)


_TAKE = {
    Last.WINS: _Takes(
        msg("Take 1 chip; the last chip wins."),
        plural(
            "Take 1 to {count} chip; the last chip wins.",
            "Take 1 to {count} chips; the last chip wins.",
        ),
        plural(
            "Take 1 to {count} adjacent chip; the last chip wins.",
            "Take 1 to {count} adjacent chips; the last chip wins.",
        ),
    ),
    Last.LOSES: _Takes(
        msg("Take 1 chip; the last chip loses."),
        plural(
            "Take 1 to {count} chip; the last chip loses.",
            "Take 1 to {count} chips; the last chip loses.",
        ),
        plural(
            "Take 1 to {count} adjacent chip; the last chip loses.",
            "Take 1 to {count} adjacent chips; the last chip loses.",
        ),
    ),
}
_TAKE_BECAUSE = {
    Last.WINS: _Takes(
        msg("Take 1 chip ({why}); the last chip wins."),
        plural(
            "Take 1 to {count} chip ({why}); the last chip wins.",
            "Take 1 to {count} chips ({why}); the last chip wins.",
        ),
        plural(
            "Take 1 to {count} adjacent chip ({why}); the last chip wins.",
            "Take 1 to {count} adjacent chips ({why}); the last chip wins.",
        ),
    ),
    Last.LOSES: _Takes(
        msg("Take 1 chip ({why}); the last chip loses."),
        plural(
            "Take 1 to {count} chip ({why}); the last chip loses.",
            "Take 1 to {count} chips ({why}); the last chip loses.",
        ),
        plural(
            "Take 1 to {count} adjacent chip ({why}); the last chip loses.",
            "Take 1 to {count} adjacent chips ({why}); the last chip loses.",
        ),
    ),
}


def taking_prompt(
    taking: Taking, limit: int | None, reach: int, chips: int, *, typed: bool, adjacent: bool
) -> Text:
    """``reach`` is the most that the board alone would allow, of ``chips`` in all. A ``typed``
    position had no move before it."""
    most = max(1, min(reach, taking.most(limit, chips)))
    if taking.factor:
        why = _why(taking, limit, reach, chips, typed, adjacent)
        return _TAKE_BECAUSE[taking.last].up_to(most, adjacent)(why=why)
    take = _TAKE[taking.last].up_to(most, adjacent)
    if not taking.dice:
        return take
    if limit is not None:
        return sentences(msg("The die shows {roll}.", roll=limit), take)
    if taking.misere:
        return msg("The die is still to be rolled; the last chip loses.")
    return msg("The die is still to be rolled; the last chip wins.")


def _why(
    taking: Taking, limit: int | None, reach: int, chips: int, typed: bool, adjacent: bool
) -> Text:
    if limit is None and reach == chips:
        # Translators: stands in brackets after "Take 1 to 3 chips". Keep it short.
        return msg("the opening may not take all")
    if limit is None:
        # Translators: stands in brackets after "Take 1 to 3 chips". Keep it short.
        return msg("no limit on the opening")
    if limit > reach == chips:
        # Translators: stands in brackets after "Take 1 to 3 chips". Keep it short.
        return msg("all that is left")
    if limit > reach:
        # Translators: stands in brackets after "Take 1 to 3 chips". A run is chips side by side.
        return msg("the longest run left") if adjacent else msg("the largest pile left")
    if typed:
        # Translators: stands in brackets after "Take 1 to 3 chips". The user typed the limit.
        return msg("the limit given")
    if taking.factor == 1:
        # Translators: stands in brackets after "Take 1 to 3 chips". The opponent took {count}.
        return plural("at most the {count} just taken", "at most the {count} just taken", limit)
    # Translators: stands in brackets after "Take 1 to 4 chips". The opponent took {count}.
    return plural("twice the {count} just taken", "twice the {count} just taken", limit // 2)
