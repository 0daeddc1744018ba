"""Each game's ``review`` and ``analyse``."""

from typing import Any

from bot.features.ratings.service import StandingService
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, Reply, caller_of
from cogs.delivery.slash import Group, in_each_game
from cogs.features.coach import actions
from cogs.kit.option import Offers, Option
from cogs.kit.options import GameOptions, MatchId, offers_of


@in_each_game
def add_to(group: Group, game: GameOptions) -> None:
    app = group.app

    async def finished(app: App, interaction: Interaction, typed: str) -> Offers:
        history = await app[StandingService].history(caller_of(interaction), game.game)
        return offers_of(history.matches)

    which = Option("match", MatchId, msg("Which match (default: your last)"), suggest=finished)

    @group.subcommand(
        "review", msg("See where a finished match was won and lost"), which, private=True
    )
    async def review(reply: Reply, match: int | None) -> None:
        await actions.review(app, reply, game.game, match)

    @group.subcommand(
        "analyse", msg("Show what every move in a position leads to"), *game.position, private=True
    )
    async def analyse(reply: Reply, **given: Any) -> None:
        await actions.analyse(app, reply, game.game, given)
