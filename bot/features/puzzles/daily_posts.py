"""When a server's daily post goes out, and what it holds."""

from dataclasses import dataclass
from datetime import date, datetime
from operator import attrgetter
from typing import Any, NamedTuple

from bot.features.matches.setups import Setup
from bot.features.puzzles import store
from bot.features.puzzles.service import PuzzleService
from bot.features.puzzles.streak import Streak
from bot.features.ratings import store as standings
from bot.features.ratings.ranking import Ranking
from bot.features.ratings.standings import Table
from bot.features.servers import store as guilds
from bot.features.servers.days import DAY, Today, at_hour, over_everywhere
from bot.features.servers.service import GuildService
from bot.features.servers.settings import GuildSettings
from bot.games import GAMES
from bot.games.analysis import Value
from bot.games.players import Human
from bot.outbox import Row
from bot.services import Service, Services
from db.session import Session

PUZZLE_DAY = "puzzle-day"
"""A server's standing row, which falls due at the hour of each post. It asks nothing of Discord,
so no failure there can end it."""
DAILY_POST = "daily-post"
"""Its detail is the day, and then ``digest`` if it is the week's first."""

_STREAKS_SHOWN = 3
_schedule = attrgetter("puzzle_channel_id", "timezone", "puzzle_hour")


class Answer(NamedTuple):
    moves: tuple[str, ...]
    """Each first move that keeps the win."""
    solvers: int


class Leader(NamedTuple):
    player: Human
    game: str
    figure: int
    ranked: bool = True
    """A rating is not while nobody in that game has a ranked place."""


class Digest(NamedTuple):
    ratings: list[Leader]
    """The highest in each game."""
    streaks: list[Leader]
    """The longest that are still alive."""


@dataclass(frozen=True, slots=True)
class DailyPost:
    day: date
    puzzles: dict[str, Setup]
    answered: date
    """The latest day that is over everywhere, since all servers have the same puzzles."""
    answers: dict[str, Answer]
    digest: Digest | None


class DailyPostService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._puzzles = services[PuzzleService]
        self._ranking = services[Ranking]
        services[GuildService].on_change.append(self._reschedule)

    async def _reschedule(
        self, session: Session, guild_id: int, before: GuildSettings, after: GuildSettings
    ) -> GuildSettings:
        now = self._now()
        if after.puzzle_channel_id and _schedule(after) != _schedule(before):
            await self._outbox.add(session, [Row(PUZZLE_DAY, str(guild_id), guild_id, 0, now)])
        if after.timezone == before.timezone:
            return after
        old = before.today(now)
        return after.moved_from(old, await store.has_begun(session, guild_id, old.day), now)

    async def owe(self, guild_id: int) -> datetime | None:
        """Owes the day's post, once, if its hour has come. Returns when the next is due."""

        async def job(session: Session) -> datetime | None:
            await session.lock(guild_id)
            settings = await guilds.settings(session, guild_id)
            if not (channel_id := settings.puzzle_channel_id):
                return None
            now, last = self._now(), await store.last_posted(session, guild_id)
            day = settings.today(now).day
            if last < day and now >= at_hour(day, settings.puzzle_hour, settings.zone):
                monday = day - DAY * day.weekday()
                detail = f"{day} digest" if day == monday or date.min < last < monday else str(day)
                row = Row(DAILY_POST, str(guild_id), guild_id, channel_id, now, detail)
                await self._outbox.add(session, [row])
                await store.note_post(session, guild_id, last := day)
            return at_hour(max(last + DAY, day), settings.puzzle_hour, settings.zone)

        return await self._database.write(job)

    async def compose(self, row: Row, settings: GuildSettings) -> DailyPost | None:
        """``None`` once the row's day is over."""
        guild_id, today = row.guild_id, settings.today(now := self._now())
        day, *with_digest = row.detail.split()
        if day != str(today.day):
            return None
        puzzles = {game: await self._puzzles.of_the_day(game, today.day) for game in GAMES}
        answered = over_everywhere(now)
        answers = {game: await self._answer(guild_id, game, answered) for game in GAMES}
        digest = None
        if with_digest:
            await self._ranking.refresh(guild_id)
            digest = await self._database.read(lambda s: self._digest(s, guild_id, settings, today))
        return DailyPost(today.day, puzzles, answered, answers, digest)

    async def _answer(self, guild_id: int, game: str, day: date) -> Answer:
        """To the position that was played there, which another release may have made."""
        played = await self._database.read(lambda s: store.last_attempt(s, guild_id, game, day))
        if played:
            puzzle = Setup(played.variant, played.moves[: played.preset])
        else:
            puzzle = await self._puzzles.of_the_day(game, day)
        rules, position = puzzle.rules, puzzle.position
        values: dict[Any, Value] = await self._executor.solve(
            rules, position, lambda solver: solver.score(position)
        )
        keys = tuple(str(move) for move, value in values.items() if value is Value.WIN)
        solvers = await self._database.read(lambda s: store.solvers(s, guild_id, game, day))
        return Answer(keys, solvers)

    async def _digest(
        self, session: Session, guild_id: int, settings: GuildSettings, today: Today
    ) -> Digest:
        ratings, streaks = [], []
        for game in GAMES:
            key = standings.key_for(guild_id, game, Table.RATINGS, settings.season)
            for top in await standings.page(session, key, 0, 1):
                ratings.append(Leader(top.player, game, top.entry.score, top.ranked))
            key = standings.key_for(guild_id, game, Streak.table, settings.season)
            for player, streak in await store.streaks_since(session, key, today.last_full_day):
                if run := streak.current(today):
                    streaks.append(Leader(player, game, run))
        longest: dict[int, Leader] = {}
        for leader in sorted(streaks, key=lambda leader: (-leader.figure, leader.player.id)):
            longest.setdefault(leader.player.id, leader)
        return Digest(ratings, list(longest.values())[:_STREAKS_SHOWN])
