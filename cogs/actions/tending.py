"""What is done for a match when its time comes."""

from bot.domain.guild import Shard
from cogs.actions import changing
from cogs.app import App
from cogs.screens.board import reminder_screen


async def tend(app: App, match_id: int, shard: Shard) -> None:
    lock = app.boards.lock(match_id)
    # Someone is changing it, or may be about to; the next sweep sees what came of that.
    if lock.locked() or app.boundary.backlogged:
        return
    async with lock:
        tended = await app.services.clocks.tend(match_id, shard)
        if not tended:
            return
        match = tended.match
        if match.unposted:
            await app.boards.announce(match)
            return
        try:
            await app.boards.redraw(match, in_doubt=True)
        finally:
            changing.carry_on(app, match)
        if not (tended.remind and app.channels.is_member(match.venue)):
            return
        if (await app.services.guilds.settings(match.guild_id)).reminders:
            await app.channels.send(match.venue, reminder_screen(match))
