"""A person's own data: a copy of it, and its erasure."""

import json
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from bot.engine.executor import Lane
from bot.features.matches import store as matches
from bot.features.matches.last_boards import LastBoards
from bot.features.matches.match import Match, Status
from bot.features.matches.rows import from_row
from bot.features.matches.saving import MatchStore
from bot.features.people.service import PreferenceService
from bot.features.privacy import store
from bot.features.privacy.files import LARGEST_FILE, File, Layout, Records, each_page, fitted
from bot.games.players import NO_SERVER, Human
from bot.outbox import Row
from bot.services import Service, Services
from db.session import AnyRow, Session

DELETION = "deletion"
"""Its detail is a channel's id and then the ids of the messages to delete, newest first."""


class Part(NamedTuple):
    """Rows about a person, by their id, that a feature exports and erases by itself."""

    export: Callable[[Session, int], Awaitable[list[dict[str, Any]]]]
    erase: Callable[[Session, int], Awaitable[None]]
    """Runs last, once their matches have been resigned."""


class PrivacyService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self._preferences = services[PreferenceService]
        self._erasures = 0
        """An export that is asked for after an erasure shares nothing with an earlier one."""
        self.erasers: list[Callable[[Session, Human], Awaitable[None]]] = [
            services[LastBoards].forget
        ]
        """For what others keep of a person. They run first, in the erasing transaction."""
        self.parts: dict[str, Part] = {}
        """By their names in an export."""
        self.match_details: list[Callable[[Match], dict[str, Any]]] = []
        """What others add to each match in an export."""

    async def export(self, player: Human, limit: int = LARGEST_FILE) -> list[File]:
        """JSON, in files of at most ``limit`` bytes. Opponents' ids and names are left out."""
        key = "person", player.id, limit, self._erasures
        work = partial(self._export, player, limit)
        return await self._executor.run_steps(Lane.SHALLOW, work, key)

    async def _export(self, player: Human, limit: int) -> list[File]:
        database = self._database

        def record(row: AnyRow) -> bytes:
            match = from_row(row)
            details = sorted(each for more in self.match_details for each in more(match).items())
            return (b"\n" + _json(_describe(match, player, dict(details)))).replace(b"\n", b"\n  ")

        async def others(session: Session) -> dict[str, list[dict[str, Any]]]:
            parts = {name: await p.export(session, player.id) for name, p in self.parts.items()}
            for name, rows in (await store.personal_rows(session, player.id)).items():
                parts[name] = [_readable(row) for row in rows]
            return parts

        played, page = Records(), partial(store.match_page, player.id)
        await each_page(database, self._executor, page, lambda rows: played.add(map(record, rows)))
        parts = await database.read(others)

        def write() -> list[File]:
            document = {"user": str(player.id), "matches": [], **parts}
            before, _, after = _json(document).partition(b"[]")
            layout = Layout(before + b"[", b",", (b"\n ]" if played.count else b"]") + after)
            return fitted("nttbot-data.json", played, layout, limit)

        return await self._executor.run(Lane.SHALLOW, write)

    async def erase(self, player: Human) -> None:
        """Resigns what is under way, so that erasing is no escape from a lost match."""

        async def job(session: Session) -> None:
            now = self._now()
            await self._outbox.add(session, _deletions(await store.posted(session, player.id), now))
            for erase in self.erasers:
                await erase(session, player)
            while left := await matches.unfinished(session, player.id):  # A second leg may begin.
                match = await matches.load(session, left[0].id, to_change=True)
                if match and not match.outcome:
                    leave = match.resign if match.status is Status.LIVE else match.decline
                    await self._store.save(session, match, leave(player, now))
            await store.erase(session, player.id)
            for part in self.parts.values():
                await part.erase(session, player.id)

        await self._database.erase(job)
        self._erasures += 1
        self._preferences.forget(player.id)


def _json(value: object) -> bytes:
    return json.dumps(value, indent=1, ensure_ascii=False, default=str).encode()


def server_name(guild_id: int) -> str | None:
    return None if guild_id == NO_SERVER else str(guild_id)


def _readable(row: dict[str, Any]) -> dict[str, Any]:
    """Discord's ids are too large for the numbers of many readers of JSON."""
    return {k: str(v) if isinstance(v, int) and v > 2**53 else v for k, v in row.items()}


def _describe(match: Match, player: Human, details: dict[str, Any]) -> dict[str, Any]:
    seat = match.seat_of(player)
    you, outcome = match.player(seat), match.outcome
    assert isinstance(you, Human)
    # The lot of a challenge stays secret until it is accepted.
    secret = match.by_lot and match.status is Status.PENDING
    return {
        "id": match.id,
        "server": server_name(match.guild_id),
        "channel": str(match.venue.channel_id),
        "variant": match.variant,
        "kind": match.kind.name,
        "status": match.status,
        "name": you.name,
        "seat": None if secret else seat.name.lower(),
        "opponent": match.computer.level if match.computer else "person",
        "moves": match.moves,
        "rolls": match.rolls,
        "series": match.series_id if match.leg else None,
        "clock": match.clock,
        "rated": match.rated,
        "assisted": match.assisted,
        "reason": outcome and outcome.reason,
        "winner": outcome.winner.name.lower() if outcome and outcome.winner is not None else None,
        "rating": match.ratings and match.ratings[seat],
        **details,
        "last_touched": match.seen[seat],
        "created": match.created_at.isoformat(),
        "changed": match.changed_at.isoformat(),
    }


def _deletions(messages: Iterable[store.Posted], now: datetime) -> list[Row]:
    """One row for each channel, so that one refusal ends all that would be refused there. They
    take no turn from the channel's boards."""
    channels = defaultdict[tuple[int, int], list[int]](list)
    for guild_id, channel_id, message_id in sorted(set(messages), reverse=True):
        channels[guild_id, channel_id].append(message_id)
    return [
        Row(DELETION, str(ids[0]), guild_id, 0, now, " ".join(map(str, (channel_id, *ids))))
        for (guild_id, channel_id), ids in channels.items()
    ]
