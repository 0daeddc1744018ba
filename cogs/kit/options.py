"""The options that several commands share, and what a game adds to them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands

from bot.features.matches.clocks.rules import Clock
from bot.features.matches.match import Match
from bot.games.players import Level
from bot.games.rules import Options, Seat
from bot.games.taking import IN_A_TITLE, Last, RuleSet
from bot.text import Joined, Language, Text, msg, msg_in
from cogs.kit.markup import marked_up, versus
from cogs.kit.option import REQUIRED, Offers, Option

MatchId = app_commands.Range[int, 1, 10**15 - 1]
SEATS = {"first": Seat.FIRST, "odd": Seat.FIRST, "second": Seat.SECOND, "even": Seat.SECOND}
RANDOM = msg_in("choice", "random")
CLOCKS = {
    Clock.ONE_MINUTE: msg("1 minute a move"),
    Clock.FIVE_MINUTES: msg("5 minutes a move"),
    Clock.ONE_HOUR: msg("1 hour a move"),
    Clock.ONE_DAY: msg("1 day a move"),
    Clock.THREE_DAYS: msg("3 days a move"),
    Clock.ONE_PLUS_TWO: msg("1 minute each, plus 2 seconds a move"),
    Clock.THREE_PLUS_TWO: msg("3 minutes each, plus 2 seconds a move"),
    Clock.TEN_PLUS_FIVE: msg("10 minutes each, plus 5 seconds a move"),
}

OPPONENT = Option("opponent", discord.User, msg("Who to play"), REQUIRED)
DIFFICULTY = Option(
    "difficulty",
    str,
    msg("Easy and Medium make human mistakes; Hard plays its best"),
    REQUIRED,
    {
        Level.EASY.value: msg_in("choice", "easy"),
        Level.MEDIUM.value: msg_in("choice", "medium"),
        Level.HARD.value: msg_in("choice", "hard"),
    },
)
CLOCK = Option(
    "clock",
    str,
    msg("How much time each player has (default: the server's)"),
    choices={clock.value: name for clock, name in CLOCKS.items()},
)
RATED = Option("rated", bool, msg("Whether the result changes your ratings (default: yes)"), True)
SIDE = Option(
    "side",
    str,
    msg("Which side you take (default: chosen at random)"),
    "random",
    {"first": msg_in("choice", "first"), "second": msg_in("choice", "second"), "random": RANDOM},
)
LAST = Option(
    "last",
    str,
    msg("Whether whoever takes the last chip wins or loses (default: wins)"),
    choices={
        Last.WINS.value: msg_in("choice", "wins"),
        Last.LOSES.value: msg_in("choice", "loses"),
    },
)
LIMIT = Option(
    "limit",
    app_commands.Range[int, 1, 999],
    msg("Games 2 and 3: the most the mover may take (default: the opening). Dice: the roll"),
)
RULE_SETS: dict[str, Text] = {
    each.value: Joined((each.value, IN_A_TITLE[each]), ": ") for each in RuleSet
}
"""Each name begins with its value, which is what people type."""


@dataclass(frozen=True, slots=True, kw_only=True)
class GameOptions:
    game: str
    description: Text
    variant: tuple[Option, ...]
    """Those that ``Game.variant`` reads."""
    seating: tuple[Option, ...] = (SIDE,)
    """``side``, and ``mark`` where players have one."""
    seating_against_computer: tuple[Option, ...] = (SIDE,)
    move_description: Text
    move: tuple[Option, ...]
    read_move: Callable[[Any, Mapping[str, Any], Language], object]
    """Reads the options of ``move`` under a match's rules, as typed in the player's language."""
    position: tuple[Option, ...]
    """Those that ``Game.read_position`` reads."""
    typed_start: tuple[Option, ...] = ()
    """``board``, for ``ai`` in a game whose ``variant`` cannot give any position."""
    practice: tuple[Option, ...] = ()
    """Those that choose the board of a practice puzzle."""


def values_of(options: Iterable[Option], given: Mapping[str, Any]) -> Options:
    return {option.name: given[option.name] for option in options}


def offers_of(matches: Iterable[Match]) -> Offers:
    return [(marked_up(versus(match), ": ", match.title), match.id) for match in matches]
