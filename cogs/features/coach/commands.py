"""Each game's ``review``, ``analyse``, ``puzzle`` and ``help``."""

from dataclasses import replace
from typing import Any

from bot.games.players import Level
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, Reply, caller_of
from cogs.delivery.slash import Group, Offers, Option
from cogs.features.coach import actions as coaching
from cogs.features.help.screens import help_screen
from cogs.features.puzzles import actions as puzzles
from cogs.kit.options import DIFFICULTY, GameOptions, MatchId, offers_of

_PRACTICE = replace(
    DIFFICULTY,
    description=msg("Practise at this difficulty, instead of today's puzzle"),
    default=None,
)


def add_to(group: Group, game: GameOptions) -> None:
    app = group.app

    async def finished(app: App, interaction: Interaction, typed: str) -> Offers:
        history = await app.services.standings.history(caller_of(interaction), game.game)
        return offers_of(history.matches)

    which = Option("match", MatchId, msg("Which match (default: your last)"), suggest=finished)

    @group.subcommand(
        "review", msg("See where a finished match was won and lost"), which, private=True
    )
    async def review(reply: Reply, match: int | None) -> None:
        await coaching.review(app, reply, game.game, match)

    @group.subcommand(
        "analyse", msg("Show what every move in a position leads to"), *game.position, private=True
    )
    async def analyse(reply: Reply, **given: Any) -> None:
        await coaching.analyse(app, reply, game.game, given)

    @group.subcommand(
        "puzzle",
        msg("Today's puzzle, or one for practice"),
        _PRACTICE,
        *game.practice,
        private=True,
    )
    async def puzzle(reply: Reply, difficulty: str | None, **given: Any) -> None:
        if difficulty or any(given.values()):
            await puzzles.practice(app, reply, game.game, Level(difficulty or "medium"), given)
        else:
            await puzzles.daily(app, reply, game.game)

    @group.subcommand("help", msg("The rules, the commands and the game's history"), private=True)
    async def help_(reply: Reply) -> None:
        await reply.send(help_screen(game.game), private=True)
