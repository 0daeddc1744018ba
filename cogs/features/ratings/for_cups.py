"""A player's titles in their statistics."""

from bot.features.ratings.service import Stats
from bot.features.tournaments import store
from bot.features.tournaments.rules.event import Title
from bot.text import Text, lines, msg, sentences
from cogs.delivery.app import App
from cogs.features.ratings.actions import STATS_FIELDS
from cogs.kit.markup import escaped
from cogs.kit.screen import Field

_TITLES_SHOWN = 3


def _title(title: Title) -> Text:
    return sentences(
        "🏆", title.name and escaped(title.name), f"<t:{int(title.won_at.timestamp())}:d>"
    )


async def _titles(app: App, guild_id: int, stats: Stats) -> Field | None:
    read = app.services.database.read
    titles = await read(lambda s: store.titles(s, guild_id, stats.player.id, stats.game))
    won = msg("Tournaments won: {number}", number=len(titles))
    return Field(won, lines(*map(_title, titles[:_TITLES_SHOWN]))) if titles else None


STATS_FIELDS.append(_titles)
