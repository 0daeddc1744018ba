"""The options that several commands share, and what a game adds to them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import discord
from discord import app_commands

from bot.features.matches.last_boards import is_match
from bot.features.matches.match import Match, Status
from bot.games.players import CROWD, Level
from bot.games.rules import Options, Seat
from bot.games.taking import Last, RuleSet
from bot.text import Language, Text, msg, msg_in
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, caller_of
from cogs.delivery.slash import REQUIRED, Offers, Option
from cogs.features.matches.screens.terms import CLOCKS
from cogs.kit.markup import marked_up, versus

MatchId = app_commands.Range[int, 1, 10**15 - 1]
SEATS = {"first": Seat.FIRST, "odd": Seat.FIRST, "second": Seat.SECOND, "even": Seat.SECOND}
RANDOM = msg_in("choice", "random")

OPPONENT = Option("opponent", discord.User, msg("Who to play"), REQUIRED)
DIFFICULTY = Option(
    "difficulty",
    str,
    msg("Easy and Medium make human mistakes; Hard plays the best move that it can prove"),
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
    msg("The time for each move (default: the server's)"),
    choices={clock.value: name for clock, name in CLOCKS.items()},
)
RATED = Option("rated", bool, msg("Whether the result changes your ratings (default: yes)"), True)
SIDE = Option(
    "side",
    str,
    msg("Which side you take (default: drawn by lot)"),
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
RULE_SETS: dict[str, Text] = {rule_set.value: rule_set.value for rule_set in RuleSet}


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
    practice: tuple[Option, ...] = ()
    """Those that choose the board of a practice puzzle."""


def values_of(options: Iterable[Option], given: Mapping[str, Any]) -> Options:
    return {option.name: given[option.name] for option in options}


def offers_of(matches: Iterable[Match]) -> Offers:
    return [(marked_up(versus(match), ": ", match.title), match.id) for match in matches]


async def legal_moves(app: App, interaction: Interaction, game: str) -> list[Any]:
    """For autocomplete: those of the lesson and the matches that the command could mean."""
    caller, typed = caller_of(interaction), interaction.namespace.match
    match_id = typed if isinstance(typed, int) and 0 < typed < 10**15 else None
    services = app.services
    last = await services.last_boards.of(caller, game)
    offered: list[Any] = []
    if match_id is None and (place := services.lessons.at(last)):
        task = await services.lessons.task(place)
        offered += task.rules.moves(task.position)
    matches = await services.matches.candidates(caller, game, match_id, last)
    if match_id is None:
        matches += await services.crowds.live_here(caller, game)
    matches.sort(key=lambda match: not is_match(last, match))
    movers = caller.player, CROWD
    mine = [m for m in matches if m.status is Status.LIVE and m.players[m.turn] in movers]
    offered += (move for m in mine for move in m.rules.moves(m.position))
    return list(dict.fromkeys(offered))
