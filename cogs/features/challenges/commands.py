"""Each game's ``challenge``, ``open`` and ``ai``."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import discord

from bot.features.challenges.terms import Terms
from bot.features.matches.clocks.rules import Clock
from bot.games import GAMES
from bot.games.players import Computer, Level
from bot.text import Text, msg, msg_in, plural
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.slash import Group, in_each_game
from cogs.features.challenges import actions, positions
from cogs.features.challenges.typed_start import read_typed_start
from cogs.kit.option import Option
from cogs.kit.options import CLOCK, DIFFICULTY, OPPONENT, RATED, SEATS, GameOptions, values_of

START = Option(
    "start",
    str,
    msg("The usual board, or a new position that nobody has learnt"),
    choices={"standard": msg_in("choice", "standard"), "fresh": msg_in("choice", "fresh")},
)
LEGS = Option(
    "legs",
    int,
    msg("2 plays two matches from one start, with sides swapped, as one result"),
    choices={count: plural("{count} match", "{count} matches", count) for count in (1, 2)},
)


class Opponent(NamedTuple):
    choice: Text
    play: Callable[[App, Reply, str, list[str]], Awaitable[None]]
    """Takes the game, and the names of the other options that were given."""


OPPONENTS: dict[str, Opponent] = {}
"""What other features add to the choices of ``difficulty``."""


def read_terms(app: App, game: GameOptions, given: Mapping[str, Any]) -> Terms:
    clock, variant = given.get("clock"), values_of(game.variant, given)
    chosen = {**given, "board": given.get("board") or given.get("piles")}
    return Terms(
        GAMES[game.game].variant(variant, app.services.rng),
        SEATS.get(given["side"]),
        given.get("mark", "x"),
        Clock(clock) if clock else None,
        given.get("rated", True),
        fresh=given.get("start") == "fresh",
        legs=given.get("legs") or 1,
        drawn=str(variant.get("board")).strip().lower() == "random",
        typed=frozenset(name for name in ("board", "rules", "start", "legs") if chosen.get(name)),
    )


@in_each_game
def add_to(group: Group, game: GameOptions) -> None:
    app = group.app
    offer = *game.variant, *game.seating, CLOCK, RATED, START, LEGS
    added = {value: opponent.choice for value, opponent in OPPONENTS.items()}
    told = msg("A level, or the ladder of eight opponents")
    levels = replace(DIFFICULTY, description=told, choices={**(DIFFICULTY.choices or {}), **added})
    against_computer = levels, *game.variant, *game.seating_against_computer, START
    challenging = msg("Challenge someone to {game}", game=GAMES[game.game].title)

    @group.subcommand("challenge", challenging, OPPONENT, *offer, private=False)
    async def challenge(reply: Reply, opponent: discord.User, **given: Any) -> None:
        await actions.challenge(app, reply, opponent, read_terms(app, game, given))

    @group.subcommand("open", msg("Offer a match that anyone may accept"), *offer, private=False)
    async def open_(reply: Reply, **given: Any) -> None:
        await actions.open_challenge(app, reply, read_terms(app, game, given))

    @group.subcommand(
        "ai", msg("Play against the computer"), *against_computer, *game.typed_start, private=False
    )
    async def ai(reply: Reply, difficulty: str, **given: Any) -> None:
        if difficulty in OPPONENTS:
            named = [name for name in given if name in reply.interaction.namespace]
            await OPPONENTS[difficulty].play(app, reply, game.game, named)
            return
        opponent = Computer(Level(difficulty))
        if typed := read_typed_start(app, reply, game, given):
            await positions.play(app, reply, *typed, opponent)
        else:
            await actions.start(app, reply, opponent, read_terms(app, game, given))
