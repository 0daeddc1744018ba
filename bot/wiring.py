"""What the bot can do, with no Discord in it: load, apply a rule, save."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from random import Random

from bot.config import Settings
from bot.engine.executor import Executor, Lane
from bot.engine.solvers import Solvers
from bot.features.challenges.positions import PositionService
from bot.features.challenges.rematches import RematchService
from bot.features.challenges.service import ChallengeService
from bot.features.challenges.starts import StartService
from bot.features.coach.guard import Guard
from bot.features.coach.service import CoachService
from bot.features.crowds.service import CrowdService
from bot.features.lessons.service import LessonService
from bot.features.matches.clocks.notes import NoteService
from bot.features.matches.clocks.pace import Pace
from bot.features.matches.clocks.service import ClockService
from bot.features.matches.clocks.shards import ShardClocks
from bot.features.matches.clocks.threads import ThreadService
from bot.features.matches.computer import ComputerService
from bot.features.matches.last_boards import LastBoards
from bot.features.matches.overview import OverviewService
from bot.features.matches.saving import MatchStore
from bot.features.matches.service import MatchService
from bot.features.moderation.exports import ExportService
from bot.features.moderation.reports import ReportService
from bot.features.moderation.service import ModerationService
from bot.features.moderation.voiding import VoidService
from bot.features.notices.service import NoticeService
from bot.features.people.blocks import BlockService
from bot.features.people.service import PreferenceService
from bot.features.privacy.service import PrivacyService
from bot.features.problems.service import ProblemService
from bot.features.puzzles.daily_posts import DailyPostService
from bot.features.puzzles.service import PuzzleService
from bot.features.ratings.service import StandingService
from bot.features.servers.service import GuildService
from bot.features.tournaments.champions import ChampionService
from bot.features.tournaments.rounds import RoundService
from bot.features.tournaments.service import TournamentService
from bot.metrics import Metrics
from db import open_database
from db.database import Database


class Services:
    def __init__(
        self,
        database: Database,
        settings: Settings,
        now: Callable[[], datetime],
        rng: Random,
        solvers: Solvers,
    ) -> None:
        self.now = now
        self.rng = rng
        self.limits = settings.limits
        self.database = database
        self.metrics = Metrics(settings.metrics.enabled)
        self.executor = Executor(solvers, settings.solver.threads, self.metrics.searched)
        self.metrics.watch_queue("writes", lambda: database.waiting)
        for lane in Lane:
            self.metrics.watch_queue(lane, partial(self.executor.depth, lane))

        self.shard_clocks = ShardClocks()
        store = MatchStore(database, now, self.shard_clocks)
        self.guilds = GuildService(database, now)
        self.preferences = PreferenceService(database, now)
        self.notices = NoticeService(store)
        self.threads = ThreadService(store)
        self.overview = OverviewService(store)
        self.puzzles = PuzzleService(store, self.guilds, self.executor, rng)
        self.daily_posts = DailyPostService(store, self.executor, self.puzzles)
        self.guard = guard = Guard(store, self.executor)
        self.starts = StartService(database, self.executor, rng)
        self.challenges = ChallengeService(store, self.starts, guard, settings.limits, rng)
        self.rematches = RematchService(store, self.challenges)
        self.matches = MatchService(store, self.executor, guard)
        self.computer = ComputerService(store, self.executor, rng)
        self.coach = CoachService(store, self.executor, guard, rng)
        self.positions = PositionService(store, self.challenges, guard)
        self.problems = ProblemService(store, self.executor, guard)
        self.last_boards = LastBoards(database, now)
        self.lessons = LessonService(store, self.last_boards, self.executor, rng)
        self.standings = StandingService(database)
        self.notes = NoteService(self.guilds, self.standings)
        self.crowds = CrowdService(store, self.executor, guard, rng)
        self.clocks = ClockService(store, self.shard_clocks, self.crowds)
        self.blocks = BlockService(store)
        self.moderation = ModerationService(store)
        self.voiding = VoidService(store, self.executor)
        self.reports = ReportService(store, self.executor)
        self.exports = ExportService(database, self.executor)
        self.privacy = PrivacyService(store, self.executor)
        self.pace = Pace(store)
        self.tournaments = TournamentService(store, rng)
        self.rounds = RoundService(store, self.challenges, self.starts, self.executor, rng)
        self.champions = ChampionService(database)
        guard.protectors += [self.puzzles, self.problems]
        store.followers.append(self.rounds.record)
        self.privacy.erasers.append(self.rounds.erase)
        self.privacy.erasers.append(self.last_boards.forget)

    @classmethod
    async def open(
        cls,
        settings: Settings,
        now: Callable[[], datetime],
        rng: Random | None = None,
        solvers: Solvers | None = None,
    ) -> "Services":
        database = await open_database(settings.database.url)
        solvers = solvers or Solvers(settings.solver.memory_mb)
        return cls(database, settings, now, rng or Random(), solvers)

    async def close(self) -> None:
        self.executor.close()
        await self.database.close()
