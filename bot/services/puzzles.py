"""Puzzles, which are private matches against Hard from a won position."""

from dataclasses import replace
from datetime import date
from functools import partial
from random import Random
from typing import Any

from cachetools import LRUCache

from bot.domain import errors
from bot.domain.analysis import Puzzle
from bot.domain.match import Kind, Match
from bot.domain.players import Computer, Level
from bot.engine.executor import Executor, Lane
from bot.engine.puzzles import daily_puzzle, practice_puzzle
from bot.games.rules import Options, Seat
from bot.services.challenges import new_match
from bot.services.ledger import Ledger
from bot.services.requests import Caller
from db import matches
from db.session import Session


class PuzzleService:
    def __init__(self, ledger: Ledger, executor: Executor, rng: Random) -> None:
        self._ledger = ledger
        self._executor = executor
        self._rng = rng
        self._daily: LRUCache[tuple[str, date], Puzzle] = LRUCache(64)

    @property
    def today(self) -> date:
        """In UTC, so that everyone has the same puzzle."""
        return self._ledger.now().date()

    async def of_the_day(self, game: str, day: date) -> Puzzle:
        if (puzzle := self._daily.get((game, day))) is None:
            make = partial(daily_puzzle, self._executor.solvers, game, day)
            puzzle = self._daily[game, day] = await self._executor.run(Lane.SHALLOW, make)
        return puzzle

    async def daily(self, caller: Caller, game: str, day: date | None = None) -> Match:
        """The caller's one attempt at a day's puzzle, by default today's, as it now stands."""
        day = day or self.today
        if day > self.today:
            raise errors.Outdated
        puzzle = await self.of_the_day(game, day)

        async def job(session: Session) -> Match:
            await session.lock(caller.guild_id)
            begun = await matches.daily_puzzle(
                session, caller.guild_id, caller.player.id, game, day
            )
            if not begun:
                late = day < self.today
                return await self._begin(session, caller, puzzle, puzzle_day=day, puzzle_late=late)
            if begun.outcome:
                return begun
            shown = replace(begun, changed_at=self._ledger.now())
            return await self._ledger.store(session, begun, shown)

        return await self._ledger.database.write(job)

    async def practice(self, caller: Caller, game: str, level: Level, options: Options) -> Match:
        """Takes the place of the caller's unfinished practice puzzle in this game."""
        rng = Random(self._rng.getrandbits(64))
        make = partial(practice_puzzle, self._executor.solvers, game, level, rng, options)
        puzzle = await self._executor.run(Lane.SHALLOW, make)

        async def job(session: Session) -> Match:
            for old in await matches.unfinished(session, caller.player.id, caller.guild_id):
                if old.kind is Kind.PUZZLE and old.game == game and not old.puzzle_day:
                    await matches.remove(session, old.id)
            return await self._begin(session, caller, puzzle, puzzle_level=level)

        return await self._ledger.database.write(job)

    async def _begin(
        self, session: Session, caller: Caller, puzzle: Puzzle, **fields: Any
    ) -> Match:
        now = self._ledger.now()
        match = new_match(
            caller,
            Computer(Level.HARD),
            Seat(len(puzzle.moves) % 2),
            now,
            variant=puzzle.variant,
            kind=Kind.PUZZLE,
            moves=puzzle.moves,
            preset=len(puzzle.moves),
            **fields,
        )
        return await self._ledger.add(session, match.begun(now))
