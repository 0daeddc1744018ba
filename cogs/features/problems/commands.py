"""Each game's ``problem``."""

from typing import Any

from discord import app_commands

from bot.features.matches.setups import read_setup
from bot.features.problems.problem import LONGEST_NOTE
from bot.text import msg
from cogs.delivery.reply import Reply
from cogs.delivery.slash import Group, in_each_game
from cogs.features.problems import actions
from cogs.kit.option import Option
from cogs.kit.options import GameOptions

_NOTE = Option("note", app_commands.Range[str, 1, LONGEST_NOTE], msg("A few words to go with it"))


@in_each_game
def add_to(group: Group, game: GameOptions) -> None:
    app = group.app

    @group.subcommand(
        "problem",
        msg("Post a position for everyone to solve"),
        *game.position,
        _NOTE,
        private=False,
    )
    async def problem(reply: Reply, note: str | None, **given: Any) -> None:
        await actions.post(app, reply, read_setup(game.game, given), note or "")
