"""Each game's ``challenge``, ``open`` and ``ai``."""

from collections.abc import Mapping
from typing import Any

import discord

from bot.domain.clock import Clock
from bot.domain.players import Computer, Level
from bot.games import GAMES
from bot.services.challenges import Terms
from bot.text import msg
from cogs.actions import starting
from cogs.app import App
from cogs.commands.options import CLOCK, DIFFICULTY, OPPONENT, RATED, SEATS, GameOptions, values_of
from cogs.commands.slash import Group
from cogs.delivery.reply import Reply


def read_terms(app: App, game: GameOptions, given: Mapping[str, Any]) -> Terms:
    clock = given.get("clock")
    return Terms(
        GAMES[game.game].variant(values_of(game.variant, given), app.services.rng),
        SEATS.get(given["side"]),
        given.get("mark", "x"),
        Clock(clock) if clock else None,
        given.get("rated", True),
    )


def add_to(group: Group, game: GameOptions) -> None:
    app = group.app
    offer = *game.variant, *game.seating, CLOCK, RATED
    against_computer = DIFFICULTY, *game.variant, *game.seating_against_computer
    challenging = msg("Challenge someone to {game}", game=GAMES[game.game].title)

    @group.subcommand("challenge", challenging, OPPONENT, *offer, private=False)
    async def challenge(reply: Reply, opponent: discord.User, **given: Any) -> None:
        await starting.challenge(app, reply, opponent, read_terms(app, game, given))

    @group.subcommand("open", msg("Offer a match that anyone may accept"), *offer, private=False)
    async def open_(reply: Reply, **given: Any) -> None:
        await starting.start(app, reply, None, read_terms(app, game, given))

    @group.subcommand("ai", msg("Play against the computer"), *against_computer, private=False)
    async def ai(reply: Reply, difficulty: str, **given: Any) -> None:
        await starting.start(app, reply, Computer(Level(difficulty)), read_terms(app, game, given))
