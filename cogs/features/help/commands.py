"""Each game's ``help``."""

from bot.text import msg
from cogs.delivery.reply import Reply
from cogs.delivery.slash import Group, in_each_game
from cogs.features.help.screens import help_screen
from cogs.kit.options import GameOptions


@in_each_game
def add_to(group: Group, game: GameOptions) -> None:
    @group.subcommand(
        "help", msg("Read the rules, the commands and the game's history"), private=True
    )
    async def help_(reply: Reply) -> None:
        await reply.send(help_screen(game.game), private=True)
