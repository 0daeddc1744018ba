"""A person's own data: a copy of it, and its erasure."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from functools import partial
from typing import Any

from bot.engine.executor import Lane
from bot.features.matches import store as matches
from bot.features.matches.clocks import store as clocks
from bot.features.matches.last_boards import LastBoards
from bot.features.matches.match import Match, Status
from bot.features.matches.rows import from_row
from bot.features.matches.saving import MatchStore
from bot.features.privacy import store as people
from bot.features.privacy.files import LARGEST_FILE, File, Layout, fitted, read_records
from bot.features.privacy.traces import Traces
from bot.features.problems.problem import Assignment
from bot.features.puzzles.attempt import Attempt
from bot.features.ratings import store as standings
from bot.features.ratings.standings import Entry, Record
from bot.games.players import NO_SERVER, Human
from bot.services import Service, Services
from db.session import Session


class PrivacyService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self._erasures = 0
        """An export that is asked for after an erasure shares nothing with an earlier one."""
        self.erasers: list[Callable[[Session, Human], Awaitable[None]]] = [
            services[LastBoards].forget
        ]
        """For what others keep of a person. They run first, in the erasing transaction."""

    async def export(self, player: Human, limit: int = LARGEST_FILE) -> list[File]:
        """JSON, in files of at most ``limit`` bytes. Opponents' ids and names are left out."""
        key = "person", player.id, limit, self._erasures
        work = partial(self._export, player, limit)
        return await self._executor.run_steps(Lane.SHALLOW, work, key)

    async def _export(self, player: Human, limit: int) -> list[File]:
        database = self._database
        played = await read_records(
            database,
            self._executor,
            partial(people.match_page, player.id),
            lambda row: (b"\n" + _json(_describe(from_row(row), player))).replace(b"\n", b"\n  "),
        )
        listed = await database.read(lambda session: standings.of_player(session, player.id))
        personal = await database.read(lambda session: people.personal_rows(session, player.id))

        def write() -> list[File]:
            document = {
                "user": str(player.id),
                "matches": [],
                "standings": [_standing(*each) for each in listed],
                **{name: [_readable(row) for row in rows] for name, rows in personal.items()},
            }
            before, _, after = _json(document).partition(b"[]")
            layout = Layout(before + b"[", b",", (b"\n ]" if played else b"]") + after)
            return fitted("nttbot-data.json", played, layout, limit)

        return await self._executor.run(Lane.SHALLOW, write)

    async def erase(self, player: Human) -> Traces:
        """Resigns what is under way, so that erasing is no escape from a lost match."""

        async def job(session: Session) -> Traces:
            now = self._now()
            traces = await people.traces(session, player.id)
            for erase in self.erasers:
                await erase(session, player)
            while left := await matches.unfinished(session, player.id):  # A second leg may begin.
                match = await matches.load(session, left[0].id, to_change=True)
                if match and not match.outcome:
                    leave = match.resign if match.status is Status.LIVE else match.decline
                    await self._store.save(session, match, leave(player, now))
                    await clocks.look_by(session, match.id, now)  # Its own shard redraws it.
            await people.erase(session, player.id)
            return traces

        traces = await self._database.erase(job)
        self._erasures += 1
        return traces


def _json(value: object) -> bytes:
    return json.dumps(value, indent=1, ensure_ascii=False, default=str).encode()


def _standing(key: standings.Key, name: str, entry: Entry) -> dict[str, Any]:
    return {
        "server": _server(key.guild_id),
        "game": key.game,
        "table": key.board,
        "season": key.season,
        "name": name,
        "score": entry.score,
    } | {k: v._asdict() if isinstance(v, Record) else v for k, v in asdict(entry).items()}


def _server(guild_id: int) -> str | None:
    return None if guild_id == NO_SERVER else str(guild_id)


def _readable(row: dict[str, Any]) -> dict[str, Any]:
    """Discord's ids are too large for the numbers of many readers of JSON."""
    return {k: str(v) if isinstance(v, int) and v > 2**53 else v for k, v in row.items()}


def _describe(match: Match, player: Human) -> dict[str, Any]:
    seat = match.seat_of(player)
    you, outcome = match.player(seat), match.outcome
    assert isinstance(you, Human)
    # The lot of a challenge stays secret until it is accepted.
    secret = match.by_lot and match.status is Status.PENDING
    return {
        "id": match.id,
        "server": _server(match.guild_id),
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
        "problem": isinstance(match.kind, Assignment) and match.kind.id,
        "puzzle_day": isinstance(match.kind, Attempt) and match.kind.day,
        "wrong_tries": len(match.kind.slips) if isinstance(match.kind, Attempt) else 0,
        "last_touched": match.presence[seat].seen_at,
        "created": match.created_at.isoformat(),
        "changed": match.changed_at.isoformat(),
    }
