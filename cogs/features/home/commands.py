"""``/play``."""

from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.slash import AnyCommand, at_the_top, slash_command
from cogs.features.home.actions import door, own_game


@at_the_top
def play_command(app: App) -> AnyCommand:
    async def play(reply: Reply) -> None:
        await reply.send(await door(app, reply, own_game(reply)), private=True)

    description = msg("Start here: play a match, solve a puzzle or learn to win")
    return slash_command(app, "play", description, (), play, private=True)
