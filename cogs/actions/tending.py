"""What is done for a match when its time comes."""

from bot.domain import notices
from bot.domain.guild import Shard
from cogs.actions import changing, telling, threads
from cogs.app import App


async def tend(app: App, match_id: int, shard: Shard) -> None:
    lock = app.boards.lock(match_id)
    # Someone is changing it, or may be about to; the next sweep sees what came of that.
    if lock.locked() or app.boundary.backlogged:
        return
    async with lock:
        match = await app.services.clocks.tend(match_id, shard)
        if not match:
            return
        if match.unposted:
            settings = await app.services.guilds.settings(match.guild_id)
            match = await threads.before_announcing(app, match, wanted=settings.threads)
            await app.boards.announce(match)
            await telling.tell(app, match)
            return
        owes_notice = notices.is_due(match, app.services.now())
        try:
            # A redraw would clear half a move.
            if not (owes_notice and app.services.notices.is_choosing(match)):
                await app.boards.redraw(match, in_doubt=True)
            if owes_notice:  # Here, so that the sweep sets the pace.
                match = await telling.tell(app, match)
        finally:
            changing.carry_on(app, match)
        await threads.archive_if_done(app, match)
