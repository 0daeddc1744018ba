"""Playing a match: moves, the computer's moves, undo and the ways to stop."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from random import Random

from bot.domain import errors
from bot.domain.analysis import Value
from bot.domain.match import Kind, Match, Status
from bot.engine.executor import Executor
from bot.services.ledger import Ledger
from bot.services.requests import Caller, Ref
from db import matches
from db.session import Session


class MatchService:
    def __init__(self, ledger: Ledger, executor: Executor, rng: Random) -> None:
        self._ledger = ledger
        self._database = ledger.database
        self._executor = executor
        self._rng = rng

    async def get(self, caller: Caller, ref: Ref) -> Match:
        return await self._ledger.get(caller, ref)

    async def unfinished(self, caller: Caller, game: str) -> list[Match]:
        """The caller's challenges, matches and puzzles in this server, newest first."""
        found = await self._database.read(
            lambda session: matches.unfinished(session, caller.player.id, caller.guild_id)
        )
        return [match for match in found if match.game == game]

    async def unfinished_in_guild(self, guild_id: int) -> list[Match]:
        return await self._database.read(
            lambda session: matches.unfinished_in_guild(session, guild_id, limit=200)
        )

    async def choose(self, caller: Caller, game: str, match_id: int | None, to_move: bool) -> Match:
        """The match that a command names, or else the only one that it can mean."""
        candidates = await self.candidates(caller, game, match_id, to_move)
        if not candidates:
            raise errors.NoLiveMatch(game)
        if len(candidates) > 1:
            raise errors.WhichMatch(tuple(candidates))
        return candidates[0]

    async def candidates(
        self, caller: Caller, game: str, match_id: int | None, to_move: bool
    ) -> list[Match]:
        if match_id is not None:
            match = await self.get(caller, Ref(match_id))
            if match.game != game:
                raise errors.NoSuchMatch
            return [match]
        candidates = await self.unfinished(caller, game)
        preferences: list[Callable[[Match], bool]] = [
            lambda match: match.status is Status.LIVE,
            lambda match: match.kind is not Kind.PUZZLE,
            lambda match: match.channel_id == caller.channel_id,
            lambda match: not to_move or match.players[match.turn] == caller.player,
        ]
        for preferred in preferences:
            candidates = list(filter(preferred, candidates)) or candidates
        return candidates

    async def play(self, caller: Caller, ref: Ref, move: str) -> Match:
        def unless_a_puzzle(match: Match, now: datetime) -> Match:
            return match if match.kind is Kind.PUZZLE else match.play(caller.player, move, now)

        match = await self._ledger.change(caller, ref, unless_a_puzzle)
        return await self._try(caller, match, move) if match.kind is Kind.PUZZLE else match

    async def _try(self, caller: Caller, puzzle: Match, move: str) -> Match:
        """A puzzle takes any move that keeps the win, and counts the others."""
        after = puzzle.play(caller.player, move, self._ledger.now()).position
        solution = await self._executor.solve(puzzle.rules, after, lambda s: s.solve(after))
        if solution.value in (Value.WIN, Value.DRAW):
            await self._ledger.change(
                caller, Ref.to(puzzle), lambda m, _: replace(m, slips=(*m.slips, len(m.moves)))
            )
            raise errors.Slipped
        return await self._ledger.change(
            caller, Ref.to(puzzle), lambda m, now: m.play(caller.player, move, now)
        )

    async def think(self, match: Match) -> str:
        """The computer's move, not yet played."""
        assert match.computer is not None
        position, level = match.position, match.computer.level
        rng = Random(self._rng.getrandbits(64))
        move = await self._executor.solve(
            match.rules, position, lambda solver: solver.choose(position, level, rng), level
        )
        return str(move)

    async def play_computer(self, seen: Match, move: str) -> Match | None:
        """``None`` if the match has gone another way while the computer thought."""

        async def job(session: Session) -> Match | None:
            match = await matches.load(session, seen.id, to_change=True)
            if not match or not match.computer_to_move or match.moves != seen.moves:
                return None
            played = match.play(match.player(match.turn), move, self._ledger.now())
            return await self._ledger.store(session, match, played)

        return await self._database.write(job)

    async def resign(self, caller: Caller, ref: Ref) -> Match:
        return await self._ledger.change(caller, ref, lambda m, now: m.resign(caller.player, now))

    async def undo(self, caller: Caller, ref: Ref) -> Match:
        return await self._ledger.change(caller, ref, lambda m, now: m.undo(caller.player, now))

    async def answer_undo(self, caller: Caller, ref: Ref, agreed: bool) -> Match:
        return await self._ledger.change(
            caller, ref, lambda match, now: match.answer_undo(caller.player, agreed, now)
        )

    async def end(self, moderator: Caller, ref: Ref) -> Match:
        return await self._ledger.change(moderator, ref, Match.end)

    async def place(self, match: Match, channel_id: int, message_id: int | None) -> None:
        """Records where the live board is."""
        await self._database.write(
            lambda session: matches.place(session, match.id, channel_id, message_id)
        )
