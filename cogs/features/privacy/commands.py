"""``/ntt privacy``."""

from bot.text import msg
from cogs.delivery.reply import Reply
from cogs.delivery.slash import Group, in_each_game
from cogs.features.privacy.screens import privacy_screen
from cogs.kit.options import GameOptions


@in_each_game
def add_to(group: Group, game: GameOptions) -> None:
    async def privacy(reply: Reply) -> None:
        await reply.send(privacy_screen(), private=True)

    if game.game == "ntt":  # It is about every game, so once is enough.
        description = msg("See, export or erase what is stored about you")
        group.subcommand("privacy", description, private=True)(privacy)
