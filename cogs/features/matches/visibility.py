"""Who may look at a match that they name by its number."""

from bot.features.matches.errors import NoSuchMatch
from bot.features.matches.match import Match
from cogs.delivery.reply import Reply


async def require_visible(reply: Reply, match: Match) -> None:
    """Its players, and whoever can see its channel. To anyone else it does not exist."""
    if not (reply.caller.player in match.players or await reply.can_view(match.venue.channel_id)):
        raise NoSuchMatch
