"""``/matches``."""

from functools import partial

from bot.text import msg
from cogs.actions import overview
from cogs.app import App
from cogs.commands.slash import AnyCommand, slash_command


def matches_command(app: App) -> AnyCommand:
    description = msg("Your matches and challenges in all games")
    return slash_command(app, "matches", description, (), partial(overview.show, app), private=True)
