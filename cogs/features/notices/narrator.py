"""Tells a player who has chosen prose of each change by a new message, since an edit is silent."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from bot.features.matches.boards import BoardService
from bot.features.matches.match import Match, Status
from bot.features.matches.venue import Venue
from bot.features.people.preferences import BoardStyle
from bot.features.people.service import PreferenceService
from bot.games.rules import Seat
from bot.outbox import Row
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.reply import Reply
from cogs.delivery.worker import delivers
from cogs.features.matches.boards import Boards
from cogs.features.matches.changing import WHEN_SHOWN
from cogs.features.matches.views import view_of
from cogs.features.notices.narration_screens import narration_screen
from cogs.kit.screen import Screen

_TOKEN_LASTS = timedelta(minutes=14)
_KEPT = 5_000
_NARRATION = "narration"
"""A row's subject is a match and a seat."""


class _State(NamedTuple):
    status: Status
    moves: tuple[str, ...]
    undo_by: Seat | None

    @classmethod
    def of(cls, match: Match) -> "_State":
        return cls(match.status, match.moves, match.undo_by)

    @property
    def word(self) -> str:
        return f"{self.status}/{len(self.moves)}/{self.undo_by}"


class Narrator:
    """It remembers in memory alone, so after a restart it may repeat the latest news once."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._services = app.services
        self._channels = app.channels
        self._heard = LRUCache[tuple[int, Seat], _State](_KEPT)
        self._in_channel = LRUCache[str, tuple[Venue, int]](_KEPT)
        """For each row's subject, the message that everyone sees, which the next replaces."""
        self._replies = TTLCache[tuple[int, int], tuple[Reply, datetime]](
            _KEPT, _TOKEN_LASTS.total_seconds(), lambda: app.services.now().timestamp()
        )

    def shown(self, match: Match, reply: Reply | None, posted: bool) -> None:
        if reply:
            self.keep(match, reply)
        known = (self._services[PreferenceService].if_known(person.id) for person in match.people)
        if match.kind.open_to_all or any(not p or p.boards is BoardStyle.PROSE for p in known):
            work = self._narrate(match, reply, posted)
            self._app.background.start(work, f"The narration of match {match.id}")

    def keep(self, match: Match, reply: Reply) -> None:
        """A listener's latest interaction is the way to tell them alone."""
        player = reply.caller.player
        takes_part = match.kind.open_to_all or player in match.players
        if takes_part and reply.preferences.boards is BoardStyle.PROSE:
            asked_at = reply.caller.asked_at or self._services.now()
            self._replies[match.series_id, player.id] = reply, asked_at

    async def deliver(self, row: Row) -> None:
        """Tells the channel, unless the match has moved on."""
        match = await self._services[BoardService].load(int(row.subject.split()[0]))
        _, state, moved = row.detail.split()
        if not match or state != _State.of(match).word:
            return
        screen = await narration_screen(self._app, match, moved == "True")
        sent = match.venue, await self._channels.send(match.venue, screen, row.nonce())
        earlier, self._in_channel[row.subject] = self._in_channel.get(row.subject, sent), sent
        if earlier != sent:
            with suppress(Undelivered):
                await self._channels.delete(*earlier)

    async def _narrate(self, match: Match, cause: Reply | None, posted: bool) -> None:
        """A board that was ``posted`` is a new message, and says it all."""
        async with self._app[Boards].lock(match.id):
            for seat, listeners in (await self._listeners(match)).items():
                before, state = self._heard.get((match.id, seat)), _State.of(match)
                self._heard[match.id, seat] = state
                if posted or not listeners or before == state or not _concerns(match, seat, before):
                    continue
                known = len(before.moves) if before else 0
                moved = seat is match.turn and len(match.moves) > max(known, match.preset)
                screen = await narration_screen(self._app, match, moved)
                told = [await self._tell_alone(match, listener, screen) for listener in listeners]
                if all(told) or match.kind.private:
                    continue
                if self._channels.is_member(match.venue) and not self._channels.missing(
                    match.venue
                ):
                    await self._owe(match, seat, moved)
                elif cause and cause.caller.venue.channel_id == match.venue.channel_id:
                    await cause.send(screen, private=False)

    async def _owe(self, match: Match, seat: Seat, moved: bool) -> None:
        services, venue = self._services, match.venue
        subject, detail = f"{match.id} {seat:d}", f"{match.version} {_State.of(match).word} {moved}"
        row = Row(_NARRATION, subject, venue.guild_id, venue.channel_id, services.now(), detail)
        await services.database.write(lambda session: services.outbox.add(session, [row]))

    async def _listeners(self, match: Match) -> dict[Seat, list[int]]:
        """Their ids, by seat. A seat that is open to all may gain some at any time."""
        if match.kind.open_to_all:
            return {match.host: await view_of(match).listeners(self._app, match)}
        chosen = self._services[PreferenceService].last_known
        return {
            match.seat_of(person): [person.id]
            for person in match.people
            if (await chosen(person.id)).boards is BoardStyle.PROSE
        }

    async def _tell_alone(self, match: Match, listener: int, screen: Screen) -> bool:
        reply, asked_at = self._replies.get((match.series_id, listener), (None, None))
        if not (reply and asked_at) or self._services.now() - asked_at > _TOKEN_LASTS:
            return False
        if match.venue.in_server and reply.caller.venue.channel_id != match.venue.channel_id:
            return False
        try:
            await reply.send(screen, private=True)
        except Undelivered:
            return False
        return True


WHEN_SHOWN.append(lambda app, *change: app[Narrator].shown(*change))
delivers(_NARRATION)(lambda app, row: app[Narrator].deliver(row))


def _concerns(match: Match, seat: Seat, before: _State | None) -> bool:
    """Whether it is over, the player has something to do, or their request has its answer."""
    if match.status is not Status.LIVE:
        return match.status is Status.FINISHED
    if match.undo_by is not None:
        return seat is not match.undo_by
    return seat is match.turn or (before is not None and before.undo_by is seat)
