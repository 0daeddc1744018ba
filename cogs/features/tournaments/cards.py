"""Keeps each tournament's one card showing what is stored."""

import asyncio
from weakref import WeakValueDictionary

from bot.engine.executor import Lane
from bot.features.tournaments.rounds import RoundService
from bot.features.tournaments.rules import Stage
from bot.features.tournaments.rules.event import Event
from cogs.delivery.app import App
from cogs.delivery.failures import NotAllowed, Undelivered
from cogs.features.tournaments.screens import card_screen
from cogs.kit.screen import Screen


class Cards:
    def __init__(self, app: App) -> None:
        self._services = app.services
        self._channels = app.channels
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, event_id: int) -> asyncio.Lock:
        """Held by whoever posts a card or does what is due, so that none is posted twice."""
        return self._locks.setdefault(event_id, asyncio.Lock())

    async def screen(self, event: Event) -> Screen:
        """Off the event loop, because ranking 256 players takes a while."""
        return await self._services.executor.run(Lane.QUICK, lambda: card_screen(event))

    async def show(self, event: Event) -> None:
        """Edits the card, or posts one if it is gone. Raises ``Undelivered``."""
        screen, send = await self.screen(event), self._channels.send
        self.require_member(event)
        if event.message_id:
            try:
                await self._channels.edit(event.venue, event.message_id, screen)
                return
            except Undelivered as failure:
                if failure.archived:
                    send = self._channels.send_to_archive
                elif failure.gone:
                    await self._services[RoundService].place(event, None)
                else:
                    raise
        if not (event.stage is Stage.CANCELLED or event.podium_posted):
            await self._services[RoundService].place(event, await send(event.venue, screen))

    def require_member(self, event: Event) -> None:
        if not self._channels.is_member(event.venue):
            raise NotAllowed(["membership"])
