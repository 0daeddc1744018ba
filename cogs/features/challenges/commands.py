"""Each game's ``challenge``, ``open`` and ``ai``."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import discord

from bot.features.challenges.service import Terms
from bot.features.matches.clocks.rules import Clock
from bot.games import GAMES
from bot.games.players import Computer, Level
from bot.text import msg, msg_in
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
    msg("The usual board, or a fresh one that nobody has learnt"),
    choices={"standard": msg_in("choice", "standard"), "fresh": msg_in("choice", "fresh")},
)
LEGS = Option(
    "legs",
    int,
    msg("2 plays the same start twice, with sides swapped, as one result"),
    choices={1: "1", 2: "2"},
)


def read_terms(app: App, game: GameOptions, given: Mapping[str, Any], fair: bool = False) -> Terms:
    """In a server whose format is ``fair``, that fills in what a rated challenge leaves out."""
    clock, start, variant = given.get("clock"), given.get("start"), values_of(game.variant, given)
    rules = GAMES[game.game].variant(variant, app.services.rng)
    terms = Terms(
        rules,
        SEATS.get(given["side"]),
        given.get("mark", "x"),
        Clock(clock) if clock else None,
        given.get("rated", True),
        drawn=str(variant.get("board")).strip().lower() == "random",
    )
    if fair and terms.rated:
        keeps_board = start == "standard" or (terms.custom and start is None)
        made = replace(terms, legs=2) if keeps_board else terms.made_fair()
        terms = replace(made, rules=rules) if variant.get("rules") else made
    return replace(
        terms, fresh=terms.fresh or start == "fresh", legs=given.get("legs") or terms.legs
    )


@in_each_game
def add_to(group: Group, game: GameOptions) -> None:
    app = group.app
    offer = *game.variant, *game.seating, CLOCK, RATED, START, LEGS
    against_computer = DIFFICULTY, *game.variant, *game.seating_against_computer, START
    challenging = msg("Challenge someone to {game}", game=GAMES[game.game].title)

    @group.subcommand("challenge", challenging, OPPONENT, *offer, private=False)
    async def challenge(reply: Reply, opponent: discord.User, **given: Any) -> None:
        await actions.challenge(
            app,
            reply,
            opponent,
            read_terms(app, game, given, reply.settings.fair and not opponent.bot),
        )

    @group.subcommand("open", msg("Offer a match that anyone may accept"), *offer, private=False)
    async def open_(reply: Reply, **given: Any) -> None:
        await actions.start(app, reply, None, read_terms(app, game, given, reply.settings.fair))

    @group.subcommand(
        "ai", msg("Play against the computer"), *against_computer, *game.typed_start, private=False
    )
    async def ai(reply: Reply, difficulty: str, **given: Any) -> None:
        opponent = Computer(Level(difficulty))
        if typed := read_typed_start(app, reply, game, given):
            await positions.play(app, reply, *typed, opponent)
        else:
            await actions.start(app, reply, opponent, read_terms(app, game, given))
