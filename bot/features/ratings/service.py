"""Leaderboards, statistics and history."""

from dataclasses import dataclass
from datetime import datetime

from bot.features.matches import errors
from bot.features.matches.errors import RefusalInGame
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller
from bot.features.ratings import history, store
from bot.features.ratings.ranking import Ranking
from bot.features.ratings.standings import ENTRIES, Record, Standing
from bot.features.ratings.store import key_for
from bot.features.servers import store as guilds
from bot.features.servers.days import Today
from bot.games.errors import Refusal
from bot.games.players import Human
from bot.games.rules import Seat
from bot.services import Service, Services
from bot.text import msg
from db.session import Session

PAGE_SIZE = 10
_GRAPH_POINTS = 200


@dataclass(frozen=True, slots=True)
class Leaderboard:
    game: str
    table: str
    season: int
    current_season: int
    page: int
    """From 0."""
    pages: int
    standings: list[Standing]
    own: Standing | None


@dataclass(frozen=True, slots=True)
class Stats:
    player: Human
    game: str
    season: int
    standings: dict[str, Standing]
    ratings: list[tuple[datetime, int]]
    by_seat: dict[Seat, Record]
    by_opponent: dict[Human, Record]


@dataclass(frozen=True, slots=True)
class History:
    game: str
    page: int
    matches: list[Match]
    more: bool


class NoLeaderboardHere(RefusalInGame):
    template = msg(
        "Leaderboards need a server that has added me; here `/{game} stats` shows the head to head."
    )


@dataclass(eq=False)
class NoSuchSeason(Refusal):
    season: int
    template = msg("This server is in season {season}; choose that or an earlier one.")


class StandingService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._ranking = services[Ranking]

    async def leaderboard(
        self, caller: Caller, game: str, table: str, season: int | None = None, page: int = 0
    ) -> Leaderboard:
        if not caller.venue.in_server:
            raise (NoLeaderboardHere if caller.venue.is_guest else errors.NeedsServer)(game)
        await self._ranking.refresh(caller.guild_id)

        async def job(session: Session) -> Leaderboard:
            settings = await guilds.settings(session, caller.guild_id)
            current, today = settings.season, settings.today(self._now())
            shown = current if season is None else season
            if not 1 <= shown <= current:
                raise NoSuchSeason(current)
            key = key_for(caller.guild_id, game, table, shown)
            size = await store.size(session, key, ENTRIES[table].lowest_listed(today))
            pages = max(1, -(-size // PAGE_SIZE))
            at = min(page, pages - 1)
            listed = await store.page(
                session, key, at * PAGE_SIZE, min(PAGE_SIZE, size - at * PAGE_SIZE)
            )
            own = await _standing(session, key, caller.player, today)
            return Leaderboard(game, table, shown, current, at, pages, listed, own)

        return await self._database.read(job)

    async def stats(self, caller: Caller, game: str, player: Human) -> Stats:
        guild_id = caller.guild_id
        if not caller.venue.has_opponents and player != caller.player:
            raise errors.NeedsServer(game)
        # Without a server, the tables hold what was done in other conversations too.
        tables = list(ENTRIES) if caller.venue.in_server or player == caller.player else []
        await self._ranking.refresh(guild_id)

        async def job(session: Session) -> Stats:
            settings = await guilds.settings(session, guild_id)
            season, today = settings.season, settings.today(self._now())
            listed = {}
            for table in tables:
                key = key_for(guild_id, game, table, season)
                if standing := await _standing(session, key, player, today):
                    listed[table] = standing
            ratings = await history.ratings(
                session, guild_id, player.id, game, season, _GRAPH_POINTS
            )
            records = await history.records(session, caller.venue, player.id, game)
            return Stats(player, game, season, listed, ratings, *records)

        return await self._database.read(job)

    async def history(self, caller: Caller, game: str, page: int = 0) -> History:
        found = await self._database.read(
            lambda session: history.recent(
                session, caller.venue, caller.player.id, game, page * PAGE_SIZE, PAGE_SIZE + 1
            )
        )
        return History(game, page, found[:PAGE_SIZE], more=len(found) > PAGE_SIZE)


async def _standing(
    session: Session, key: store.Key, player: Human, today: Today
) -> Standing | None:
    found = await store.standing(session, key, player.id)
    lowest = ENTRIES[key.board].lowest_listed(today)
    return None if found and lowest is not None and found.entry.score < lowest else found
