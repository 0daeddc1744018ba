"""``/matches``."""

from functools import partial

from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.slash import AnyCommand, at_the_top, slash_command
from cogs.features.matches import overview


@at_the_top
def matches_command(app: App) -> AnyCommand:
    description = msg("Your matches and challenges in all games")
    return slash_command(app, "matches", description, (), partial(overview.show, app), private=True)
