"""What the bot can do, with no Discord in it: load, apply a rule, save."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from random import Random

from bot.config import Settings
from bot.engine.executor import Executor, Lane
from bot.engine.solvers import Solvers
from bot.services.blocks import BlockService
from bot.services.challenges import ChallengeService
from bot.services.champions import ChampionService
from bot.services.clocks import ClockService
from bot.services.coach import CoachService
from bot.services.computer import ComputerService
from bot.services.crowds import CrowdService
from bot.services.daily_posts import DailyPostService
from bot.services.exports import ExportService
from bot.services.guard import Guard
from bot.services.guilds import GuildService
from bot.services.last_boards import LastBoards
from bot.services.lessons import LessonService
from bot.services.match_store import MatchStore
from bot.services.matches import MatchService
from bot.services.metrics import Metrics
from bot.services.moderation import ModerationService
from bot.services.notes import NoteService
from bot.services.notices import NoticeService
from bot.services.overview import OverviewService
from bot.services.pace import Pace
from bot.services.positions import PositionService
from bot.services.preferences import PreferenceService
from bot.services.privacy import PrivacyService
from bot.services.problems import ProblemService
from bot.services.puzzles import PuzzleService
from bot.services.rematches import RematchService
from bot.services.reports import ReportService
from bot.services.rounds import RoundService
from bot.services.shard_clocks import ShardClocks
from bot.services.standings import StandingService
from bot.services.starts import StartService
from bot.services.threads import ThreadService
from bot.services.tournaments import TournamentService
from bot.services.voiding import VoidService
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
