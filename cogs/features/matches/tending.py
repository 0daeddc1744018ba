"""What is done for a match when its time comes."""

from collections.abc import Sequence

from bot.features.matches.clocks.pace import Pace
from bot.features.matches.clocks.service import ClockService
from bot.features.matches.match import Match
from bot.features.notices import rules as notices
from bot.features.notices.service import NoticeService
from bot.features.servers.service import GuildService
from bot.features.tournaments.rounds import RoundService
from cogs.delivery.app import App
from cogs.features.matches import changing, threads
from cogs.features.matches.boards import Boards
from cogs.features.notices import actions as telling
from cogs.features.notices.narrator import Narrator
from cogs.features.tournaments.screens import board_heading
from db.shards import Shard


async def tend(app: App, match_id: int, shard: Shard) -> None:
    lock = app[Boards].lock(match_id)
    # Someone is changing it, or may be about to; the next sweep sees what came of that.
    if lock.locked() or app.boundary.backlogged:
        return
    async with lock:
        match = await app[ClockService].tend(match_id, shard)
        if not match:
            return
        if match.unposted:
            if await app[Pace].admits(match):
                await _announce(app, match)
            return
        owes_notice = notices.is_due(match, app.services.now())
        try:
            # A redraw would clear half a move.
            choosing = owes_notice and app[NoticeService].is_choosing(match)
            if not choosing:
                await app[Boards].redraw(match, in_doubt=True)
            if owes_notice:  # Here, so that the sweep sets the pace.
                match = await telling.tell(app, match)
        finally:
            changing.carry_on(app, match)
        await threads.archive_if_done(app, match)


async def _announce(app: App, match: Match) -> None:
    """A tournament's board gets a thread whatever the server's setting, and names its round."""
    settings = await app[GuildService].settings(match.guild_id)
    round = await app[RoundService].round_of(match)
    match = await threads.before_announcing(app, match, wanted=settings.threads or bool(round))
    await app[Boards].announce(match, board_heading(*round) if round else None)
    await app[Narrator].posted(match)
    await telling.tell(app, match)


async def run_out(app: App, match_ids: Sequence[int], shard: Shard) -> None:
    """Stores results without waiting for Discord. Like ``tend``, it passes over a busy match."""
    if not app.boundary.backlogged:
        idle = [match_id for match_id in match_ids if not app[Boards].lock(match_id).locked()]
        await app[ClockService].run_out(idle, shard)
