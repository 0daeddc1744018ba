"""Tells a player who has chosen prose of each change by a new message, since an edit is silent."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from cachetools import LRUCache, TTLCache

from bot.features.matches.match import Match, Status
from bot.features.notices.store import Sent
from bot.features.people.preferences import BoardStyle
from bot.features.people.service import PreferenceService
from bot.games.rules import Seat
from cogs.delivery.app import App
from cogs.delivery.failures import Undelivered
from cogs.delivery.reply import Reply
from cogs.features.matches.views import match_screen, view_of
from cogs.features.notices.narration_screens import narration_screen
from cogs.kit.screen import Screen

_TOKEN_LASTS = timedelta(minutes=14)
_KEPT = 5_000


class _State(NamedTuple):
    status: Status
    moves: tuple[str, ...]
    undo_by: Seat | None

    @classmethod
    def of(cls, match: Match) -> "_State":
        return cls(match.status, match.moves, match.undo_by)


@dataclass(slots=True)
class _Heard:
    state: _State | None = None
    in_channel: Sent | None = None
    """The latest message that everyone sees, which the next replaces."""


class Narrator:
    """It remembers in memory alone, so after a restart it may repeat the latest news once."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._services = app.services
        self._channels = app.channels
        self._heard = LRUCache[tuple[int, Seat], _Heard](_KEPT)
        self._replies = TTLCache[tuple[int, int], tuple[Reply, datetime]](
            _KEPT, _TOKEN_LASTS.total_seconds(), lambda: app.services.now().timestamp()
        )

    def may_have_listeners(self, match: Match) -> bool:
        known = (self._services[PreferenceService].if_known(person.id) for person in match.people)
        may = any(chosen is None or chosen.boards is BoardStyle.PROSE for chosen in known)
        return may or match.kind.open_to_all

    def keep(self, match: Match, reply: Reply) -> None:
        """A listener's latest interaction is the way to tell them alone."""
        player = reply.caller.player
        if reply.preferences.boards is BoardStyle.PROSE and (match.kind or player in match.players):
            asked_at = reply.caller.asked_at or self._services.now()
            self._replies[match.series_id, player.id] = reply, asked_at

    async def posted(self, match: Match) -> None:
        """A new board is a new message, and says it all."""
        for seat in await self._listeners(match):
            self._heard_by(match, seat).state = _State.of(match)

    async def narrate(self, match: Match, cause: Reply | None) -> None:
        """Expects the match's lock to be held. ``cause`` is the request that changed it."""
        for seat, listeners in (await self._listeners(match)).items():
            heard = self._heard_by(match, seat)
            before, heard.state = heard.state, _State.of(match)
            if not listeners or before == heard.state or not _concerns(match, seat, before):
                continue
            known = len(before.moves) if before else 0
            moved = seat is match.turn and len(match.moves) > max(known, match.preset)
            screen = narration_screen(match, await match_screen(self._app, match), moved)
            told = [await self._tell_alone(match, listener, screen) for listener in listeners]
            if not all(told) and not match.kind.private:
                await self._tell_in_channel(match, heard, screen, cause)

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

    def _heard_by(self, match: Match, seat: Seat) -> _Heard:
        return self._heard.setdefault((match.id, seat), _Heard())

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

    async def _tell_in_channel(
        self, match: Match, heard: _Heard, screen: Screen, cause: Reply | None
    ) -> None:
        channels, venue = self._channels, match.venue
        if channels.can_reach(venue) and not channels.missing(venue):
            earlier = heard.in_channel
            heard.in_channel = Sent(venue, await channels.send(venue, screen), self._services.now())
            if earlier:
                with suppress(Undelivered):
                    await channels.delete(earlier.venue, earlier.message_id)
        elif cause and cause.caller.venue.channel_id == venue.channel_id:
            await cause.send(screen, private=False)


def _concerns(match: Match, seat: Seat, before: _State | None) -> bool:
    """Whether it is over, the player has something to do, or their request has its answer."""
    if match.status is not Status.LIVE:
        return match.status is Status.FINISHED
    if match.undo_by is not None:
        return seat is not match.undo_by
    return seat is match.turn or (before is not None and before.undo_by is seat)
