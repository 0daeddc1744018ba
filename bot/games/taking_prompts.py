"""The line on a TacTix or Nim board that says what the mover may take, and why no more."""

from bot.games.taking import Taking
from bot.text import Text, msg, plural, sentences


def taking_prompt(
    taking: Taking, limit: int | None, reach: int, chips: int, *, typed: bool, adjacent: bool
) -> Text:
    """``reach`` is the most that the board alone would allow, of ``chips`` in all. A ``typed``
    position had no move before it."""
    most = max(1, min(reach, taking.most(limit, chips)))
    if taking.dice:
        return _roll(limit, most, adjacent, taking.misere)
    if not taking.factor:
        return _take(most, adjacent, taking.misere)
    return _take_because(
        most, adjacent, taking.misere, _why(taking, limit, reach, chips, typed, adjacent)
    )


def _roll(roll: int | None, most: int, adjacent: bool, misere: bool) -> Text:
    if roll is not None:
        return sentences(msg("The die shows {roll}.", roll=roll), _take(most, adjacent, misere))
    if misere:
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


def _take(most: int, adjacent: bool, misere: bool) -> Text:
    if most == 1:
        if misere:
            return msg("Take 1 chip; the last chip loses.")
        return msg("Take 1 chip; the last chip wins.")
    if adjacent:
        if misere:
            return plural(
                "Take 1 to {count} adjacent chip; the last chip loses.",
                "Take 1 to {count} adjacent chips; the last chip loses.",
                most,
            )
        return plural(
            "Take 1 to {count} adjacent chip; the last chip wins.",
            "Take 1 to {count} adjacent chips; the last chip wins.",
            most,
        )
    if misere:
        return plural(
            "Take 1 to {count} chip; the last chip loses.",
            "Take 1 to {count} chips; the last chip loses.",
            most,
        )
    return plural(
        "Take 1 to {count} chip; the last chip wins.",
        "Take 1 to {count} chips; the last chip wins.",
        most,
    )


def _take_because(most: int, adjacent: bool, misere: bool, why: Text) -> Text:
    if most == 1:
        if misere:
            return msg("Take 1 chip ({why}); the last chip loses.", why=why)
        return msg("Take 1 chip ({why}); the last chip wins.", why=why)
    if adjacent:
        if misere:
            return plural(
                "Take 1 to {count} adjacent chip ({why}); the last chip loses.",
                "Take 1 to {count} adjacent chips ({why}); the last chip loses.",
                most,
                why=why,
            )
        return plural(
            "Take 1 to {count} adjacent chip ({why}); the last chip wins.",
            "Take 1 to {count} adjacent chips ({why}); the last chip wins.",
            most,
            why=why,
        )
    if misere:
        return plural(
            "Take 1 to {count} chip ({why}); the last chip loses.",
            "Take 1 to {count} chips ({why}); the last chip loses.",
            most,
            why=why,
        )
    return plural(
        "Take 1 to {count} chip ({why}); the last chip wins.",
        "Take 1 to {count} chips ({why}); the last chip wins.",
        most,
        why=why,
    )
