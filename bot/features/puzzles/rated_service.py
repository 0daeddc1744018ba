"""Setting rated puzzles, and counting each once, as soon as it is won or lost."""

from dataclasses import asdict, replace

from bot.features.coach.guard import Guard
from bot.features.matches import store as matches
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller
from bot.features.matches.saving import Changes, MatchStore
from bot.features.matches.service import MatchService
from bot.features.puzzles import store
from bot.features.puzzles.attempt import Slipped
from bot.features.puzzles.rated import REMEMBERED, PuzzleRating, RatedAttempt, is_undecided
from bot.features.puzzles.service import PuzzleService
from bot.features.ratings import store as standings
from bot.services import Service, Services
from db.session import Session


class RatedService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._puzzles = services[PuzzleService]
        self._store = services[MatchStore]
        self._store.settlers.append(self._settle)
        services[MatchService].referees[RatedAttempt] = self._try
        services[Guard].after_help.append(self._lose)

    async def rating(self, user_id: int, game: str) -> PuzzleRating:
        return (await self._database.read(lambda s: store.rated_so_far(s, user_id, game)))[0]

    async def next(self, caller: Caller, game: str) -> Match:
        """One that is undecided comes back instead, from whichever server it was left in."""
        who = caller.player.id
        rating, recent = await self._database.read(lambda s: store.rated_so_far(s, who, game))
        puzzle = await self._puzzles.graded(RatedAttempt, game, rating.suited, set(recent))

        async def job(session: Session) -> Match:
            await session.lock(caller.guild_id)
            await session.lock(who)
            for old in await matches.unfinished(session, who):
                if not (isinstance(old.kind, RatedAttempt) and old.game == game):
                    continue
                if is_undecided(old):
                    (old,) = await matches.load_all_to_change(session, [old.id])
                    return await self._store.save(session, old, replace(old, venue=caller.venue))
                if old.guild_id == caller.guild_id:
                    await self._store.save(session, old, old.run_out(self._now()))
            rating, recent = await store.rated_so_far(session, who, game)
            recent = [*recent, puzzle.mark][-REMEMBERED:]
            await store.note(session, who, game, recent=" ".join(recent))
            attempt = RatedAttempt(difficulty=puzzle.rating, before=rating.rating)
            draft = self._puzzles.draft(caller, puzzle.setup, attempt)
            return await self._store.add(session, draft)

        return await self._database.write(job)

    async def _try(self, caller: Caller, puzzle: Match, move: str) -> Match:
        try:
            return await self._puzzles.judge(caller, puzzle, move)
        except Slipped:
            await self._database.write(lambda session: self._lose(session, puzzle))
            raise

    async def _lose(self, session: Session, seen: Match) -> None:
        """Counts it at once, though it may be played on."""
        if is_undecided(seen):
            for match in await matches.load_all_to_change(session, [seen.id]):
                await session.lock(match.guild_id)
                await self._store.save(session, match, await _counted(session, match))

    async def _settle(self, session: Session, changes: Changes) -> list[Match]:
        return [await _counted(session, match) for _, match in changes]


async def _counted(session: Session, match: Match) -> Match:
    attempt = RatedAttempt.of(match)
    if not (attempt and is_undecided(match)):
        return match
    (person,), game = match.people, match.game
    before, _ = await store.rated_so_far(session, person.id, game)
    solved = match.won_by_host and not (attempt.slips or match.assisted)
    after = before.after(attempt.difficulty, solved)
    await store.note(session, person.id, game, **asdict(after))
    if match.venue.in_server:
        key = standings.key_for(match.guild_id, game, PuzzleRating.table, 0)
        await standings.put(session, {(key, person): after})
    return replace(match, kind=replace(attempt, before=before.rating, after=after.rating))
