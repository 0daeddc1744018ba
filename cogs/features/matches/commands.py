"""Each game's commands about a match under way."""

from functools import partial
from typing import Any

from bot.features.matches.service import MatchService
from bot.text import catalogues, msg
from cogs.delivery.app import App
from cogs.delivery.reply import Interaction, Reply, caller_of
from cogs.delivery.slash import Group, in_each_game
from cogs.features.matches import which_match
from cogs.features.matches.suggestions import suggesting
from cogs.kit.option import Offers, Option
from cogs.kit.options import GameOptions, MatchId, offers_of

_PLAIN = (
    ("board", msg("Bring a match's board back to the bottom of this channel"), False),
    ("resign", msg("Give up a match; you are asked to confirm"), True),
    ("hint", msg("Get a best move and the reason for it, in an unrated match"), True),
    ("undo", msg("Take back your last move, in an unrated match"), False),
)
"""Those whose only option is the match, and whether each answers in private."""


@in_each_game
def add_to(group: Group, game: GameOptions) -> None:
    app = group.app

    async def unfinished(app: App, interaction: Interaction, typed: str) -> Offers:
        return offers_of(await app[MatchService].unfinished(caller_of(interaction), game.game))

    which = Option("match", MatchId, msg("Which match, if you have several"), suggest=unfinished)
    parts = [suggesting(option, game.game) for option in game.move]

    @group.subcommand("move", game.move_description, *parts, which, private=False)
    async def move(reply: Reply, match: int | None, **given: Any) -> None:
        say = await catalogues.load(reply.own_language)
        await which_match.command(
            app, reply, game.game, "move", match, lambda rules: game.read_move(rules, given, say)
        )

    async def plain(name: str, reply: Reply, match: int | None) -> None:
        await which_match.command(app, reply, game.game, name, match)

    for name, description, private in _PLAIN:
        group.subcommand(name, description, which, private=private)(partial(plain, name))
