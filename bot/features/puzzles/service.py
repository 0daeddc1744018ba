"""Puzzles, which are private matches against Hard from a won position."""

from collections.abc import Callable, Collection
from datetime import date
from functools import partial
from random import Random

from cachetools import LRUCache

from bot.engine.executor import Lane
from bot.engine.puzzles import daily_puzzle, practice_puzzle
from bot.engine.turns import Asker
from bot.features.coach.guard import Asked, Guard
from bot.features.matches import errors
from bot.features.matches import store as matches
from bot.features.matches.kinds import Kind
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller, Ref, new_match
from bot.features.matches.saving import MatchStore
from bot.features.matches.service import MatchService
from bot.features.matches.setups import Setup
from bot.features.puzzles import store
from bot.features.puzzles.attempt import Attempt, Slipped, slipped
from bot.features.puzzles.grading import Graded, Stock
from bot.features.servers.service import GuildService
from bot.games.analysis import Value
from bot.games.players import Computer, Level
from bot.games.rules import AnyRules, Options
from bot.services import Service, Services
from db.session import Session


class PuzzleService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._guilds = services[GuildService]
        self._store = services[MatchStore]
        services[MatchService].referees[Attempt] = self.judge
        services[Guard].protectors.append(self)
        self._daily: LRUCache[tuple[str, date], Setup] = LRUCache(64)
        self._stocks = dict[tuple[type[Kind], str], Stock]()
        """Each kind has its own, or a run would give away the answers of rated puzzles."""

    async def graded(
        self,
        kind: type[Kind],
        game: str,
        rating: int,
        seen: Collection[str],
        fits: Callable[[Graded], bool] = bool,
        move_for: Asker | None = None,
    ) -> Graded:
        rng = Random(self._rng.getrandbits(64))
        stock = self._stocks.setdefault((kind, game), Stock(self._executor.solvers, game))
        find = partial(stock.near, rating, seen, rng, fits)
        return await self._executor.run(Lane.SHALLOW, find, move_for=move_for)

    async def of_the_day(self, game: str, day: date) -> Setup:
        if (puzzle := self._daily.get((game, day))) is None:
            make = partial(daily_puzzle, self._executor.solvers, game, day)
            found = await self._executor.run(Lane.SHALLOW, make, key=("puzzle", game, day))
            puzzle = self._daily[game, day] = Setup(found.variant, found.moves)
        return puzzle

    async def daily(self, caller: Caller, game: str, day: date | None = None) -> Match:
        """The caller's one attempt at a day's puzzle, by default today's, as it now stands."""
        today = (await self._guilds.today(caller.guild_id)).day
        day = day or today
        if day > today:
            raise errors.Outdated
        puzzle, who = await self.of_the_day(game, day), caller.player.id

        async def job(session: Session) -> Match:
            await session.lock(caller.guild_id)
            if begun := await store.attempt(session, caller.guild_id, who, game, day):
                return begun
            attempt = Attempt(day, day < today, missed=await store.missed(session, who, game, day))
            return await self._store.add(session, self.draft(caller, puzzle, attempt))

        return await self._database.write(job)

    async def waits(self, caller: Caller, game: str) -> bool:
        """Whether the caller has yet to open or to finish today's puzzle here."""
        guild_id, who = caller.guild_id, caller.player.id
        day = (await self._guilds.today(guild_id)).day
        begun = await self._database.read(lambda s: store.attempt(s, guild_id, who, game, day))
        return not (begun and begun.outcome)

    async def practice(self, caller: Caller, game: str, level: Level, options: Options) -> Match:
        """Ends the caller's unfinished practice puzzle in this game."""
        rng = Random(self._rng.getrandbits(64))
        make = partial(practice_puzzle, self._executor.solvers, game, level, rng, options)
        found = await self._executor.run(Lane.SHALLOW, make)
        draft = self.draft(caller, Setup(found.variant, found.moves), Attempt(level=level))

        async def job(session: Session) -> Match:
            await session.lock(caller.guild_id)
            for old in await matches.unfinished(session, caller.player.id, caller.guild_id):
                if type(old.kind) is Attempt and old.game == game and not old.kind.day:
                    await self._store.save(session, old, old.run_out(self._now()))
            return await self._store.add(session, draft)

        return await self._database.write(job)

    async def judge(self, caller: Caller, puzzle: Match, move: str) -> Match:
        """A puzzle takes any move that keeps the win, and counts the others."""
        after = puzzle.play(caller.player, move, self._now()).position
        solution = await self._executor.solve(
            puzzle.rules, after, lambda s: s.solve(after), move_for=caller.asker
        )
        if solution.value in (Value.WIN, Value.DRAW):
            await self._store.change(caller, Ref.to(puzzle), lambda m, _: slipped(m))
            raise Slipped(
                str(solution.best[0]) if solution.best else None, solution.value is Value.DRAW
            )
        return await self._store.change(
            caller, Ref.to(puzzle), lambda m, now: m.play(caller.player, move, now)
        )

    async def at_stake(self, caller: Caller, rules: AnyRules, asked: Asked) -> list[Match]:
        """Today's puzzle, until it is opened. From then on it is a match like any other."""
        who, game = caller.player.id, rules.game
        day = (await self._guilds.today(caller.guild_id)).day

        async def is_settled(session: Session) -> bool:
            begun = await store.attempt(session, caller.guild_id, who, game, day)
            return bool(begun) or await store.helped_with(session, who, game, day)

        if rules.dice or await self._database.read(is_settled):
            return []
        draft = self.draft(caller, await self.of_the_day(game, day), Attempt(day))
        return [draft] if asked(draft.rules, draft.position) else []

    async def attempt_so_far(self, session: Session, draft: Match) -> Match | None:
        assert isinstance(draft.kind, Attempt) and draft.kind.day
        who, day = draft.people[0].id, draft.kind.day
        return await store.attempt(session, draft.guild_id, who, draft.game, day)

    def draft(self, caller: Caller, puzzle: Setup, kind: Kind) -> Match:
        now = self._now()
        return new_match(
            caller,
            Computer(Level.HARD),
            puzzle.position.turn,
            now,
            variant=puzzle.variant,
            moves=puzzle.moves,
            preset=len(puzzle.moves),
            first_mark=puzzle.first_mark,
            kind=kind,
        ).begun(now)
