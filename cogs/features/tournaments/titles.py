"""Champions, where other features show them: in a player's statistics and the weekly digest."""

from bot.features.ratings.service import Stats
from bot.features.tournaments.service import ChampionService
from bot.text import Text, lines, msg, sentences
from cogs.delivery.app import App
from cogs.features.puzzles.daily_post import DIGEST_LINES
from cogs.features.ratings.actions import STATS_FIELDS
from cogs.features.tournaments.screens import listed
from cogs.kit.markup import bold, escaped
from cogs.kit.screen import Field

_TITLES_SHOWN = 3


async def _titles(app: App, guild_id: int, stats: Stats) -> Field | None:
    titles = await app[ChampionService].titles(guild_id, stats.player.id, stats.game)
    shown = (
        sentences(
            "🏆", title.name and escaped(title.name), f"<t:{int(title.won_at.timestamp())}:d>"
        )
        for title in titles[:_TITLES_SHOWN]
    )
    won = msg("Tournaments won: {number}", number=len(titles))
    return Field(won, lines(*shown)) if titles else None


async def _latest_champions(app: App, guild_id: int) -> Text | None:
    champions = [bold(title.player) for title in await app[ChampionService].latest(guild_id)]
    # Translators: {player} is a name, or a list of those who share first place.
    won = msg("Champions: {player}") if len(champions) > 1 else msg("Champion: {player}")
    return won(player=listed(champions)) if champions else None


STATS_FIELDS.append(_titles)
DIGEST_LINES.append(_latest_champions)
