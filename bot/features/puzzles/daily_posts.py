"""When a server's daily post goes out, and what it holds."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, NamedTuple

from bot.features.puzzles import store as daily
from bot.features.puzzles.service import PuzzleService
from bot.features.ratings import store as standings
from bot.features.ratings.results import key_for
from bot.features.ratings.standings import Table
from bot.features.servers import store as guilds
from bot.features.servers.days import at_hour
from bot.features.servers.settings import GuildSettings
from bot.features.servers.today import DAY, Today, over_everywhere
from bot.features.tournaments import store as tournaments
from bot.games import GAMES, rules_for
from bot.games.analysis import Puzzle, Value
from bot.games.players import Human
from bot.games.rules import replay
from bot.services import Service, Services
from db.session import Session
from db.shards import Shard

_STREAKS_SHOWN = 3


class Answer(NamedTuple):
    moves: tuple[str, ...]
    """Each first move that keeps the win."""
    solvers: int


class Leader(NamedTuple):
    player: Human
    game: str
    figure: int


class Digest(NamedTuple):
    ratings: list[Leader]
    """The highest in each game."""
    streaks: list[Leader]
    """The longest that are still alive."""
    champions: list[Human]


@dataclass(frozen=True, slots=True)
class DailyPost:
    day: date
    puzzles: dict[str, Puzzle]
    answered: date
    """The latest day that is over everywhere, since all servers have the same puzzles."""
    answers: dict[str, Answer]
    digest: Digest | None


class DailyPostService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._puzzles = services[PuzzleService]

    async def owed(self, shard: Shard, limit: int, but: Collection[int] = ()) -> list[int]:
        return await self._database.read(lambda s: daily.owed(s, shard, self._now(), limit, but))

    async def compose(self, guild_id: int) -> DailyPost | None:
        """The post that is due now, if any."""

        async def look(session: Session) -> tuple[GuildSettings, date]:
            posted = await daily.last_posted(session, guild_id)
            return await guilds.settings(session, guild_id), posted

        settings, posted = await self._database.read(look)
        today = settings.today(now := self._now())
        day = today.day
        if posted >= day or now < at_hour(day, settings.puzzle_hour, settings.zone):
            return None
        puzzles = {game: await self._puzzles.of_the_day(game, day) for game in GAMES}
        answered = over_everywhere(now)
        answers = {game: await self._answer(guild_id, game, answered) for game in GAMES}
        digest, monday = None, day - timedelta(days=day.weekday())
        if day == monday or date.min < posted < monday:
            digest = await self._database.read(lambda s: self._digest(s, guild_id, settings, today))
        return DailyPost(day, puzzles, answered, answers, digest)

    async def claim(self, guild_id: int, post: DailyPost | None) -> bool:
        """True for exactly one caller a day. In any case it notes when the next post is due.

        It is committed before the post is sent, so that no restart can post twice.
        """

        async def job(session: Session) -> bool:
            await session.lock(guild_id)
            settings = await guilds.settings(session, guild_id)
            if settings.puzzle_channel_id is None:
                return False
            before, day = (
                await daily.last_posted(session, guild_id),
                settings.today(self._now()).day,
            )
            posted = day if post and post.day == day and day > before else before
            due = at_hour(max(posted + DAY, day), settings.puzzle_hour, settings.zone)
            await daily.schedule(session, guild_id, posted, due)
            return posted > before

        return await self._database.write(job)

    async def _answer(self, guild_id: int, game: str, day: date) -> Answer:
        """To the position that was played there, which another release may have made."""
        played = await self._database.read(lambda s: daily.last_attempt(s, guild_id, game, day))
        if played:
            puzzle = Puzzle(played.variant, played.moves[: played.preset])
        else:
            puzzle = await self._puzzles.of_the_day(game, day)
        rules = rules_for(puzzle.variant)
        position = replay(rules, [rules.read_move(move) for move in puzzle.moves])[-1]
        values: dict[Any, Value] = await self._executor.solve(
            rules, position, lambda solver: solver.score(position)
        )
        keys = tuple(str(move) for move, value in values.items() if value is Value.WIN)
        solvers = await self._database.read(lambda s: daily.solvers(s, guild_id, game, day))
        return Answer(keys, solvers)

    async def _digest(
        self, session: Session, guild_id: int, settings: GuildSettings, today: Today
    ) -> Digest:
        ratings, streaks = [], []
        for game in GAMES:
            key = key_for(guild_id, game, Table.RATINGS, settings.season)
            for top in await standings.page(session, key, 0, 1):
                ratings.append(Leader(top.player, game, top.entry.score))
            key = key_for(guild_id, game, Table.PUZZLES, settings.season)
            for player, streak in await daily.streaks_since(session, key, today.last_full_day):
                if run := streak.current(today):
                    streaks.append(Leader(player, game, run))
        longest: dict[int, Leader] = {}
        for leader in sorted(streaks, key=lambda leader: (-leader.figure, leader.player.id)):
            longest.setdefault(leader.player.id, leader)
        champions = [each.player for each in await tournaments.latest_champions(session, guild_id)]
        return Digest(ratings, list(longest.values())[:_STREAKS_SHOWN], champions)
