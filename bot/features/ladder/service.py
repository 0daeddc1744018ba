"""Playing a rung, climbing it, and finding where a match was lost."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from bot.engine.executor import Lane
from bot.features.challenges.service import ChallengeService
from bot.features.coach.guard import Guard
from bot.features.coach.service import CoachService
from bot.features.ladder import store
from bot.features.ladder.opponents import opponent
from bot.features.ladder.rules import Climb, Rung, climbs
from bot.features.ladder.starts import find_start
from bot.features.lessons.lesson import Lesson
from bot.features.lessons.service import LessonService
from bot.features.matches import store as matches
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller, Ref, new_match
from bot.features.matches.saving import MatchStore
from bot.features.matches.service import MatchService
from bot.features.privacy.service import PrivacyService
from bot.games.errors import Refusal
from bot.games.players import Computer, Human, Level
from bot.services import Service, Services
from db.session import Session


@dataclass(frozen=True, slots=True)
class Slip:
    """Where the player last let a result go."""

    move: Any | None
    """``None`` if they stopped with a win still on the board."""
    better: Any
    lesson: Lesson | None


class LadderService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._challenges = services[ChallengeService]
        self._coach = services[CoachService]
        self._guard = services[Guard]
        self._lessons = services[LessonService]
        services[MatchStore].followers.append(self._climb)
        services[MatchService].move_checks.append(self._admit_move)
        services[PrivacyService].match_details.append(_details)

    async def climb(self, player: Human, game: str) -> Climb:
        return await self._database.read(lambda s: store.climb(s, player.id, game), brief=True)

    async def start(self, caller: Caller, game: str, resume: bool = False) -> Match:
        """A match on the caller's present rung. To ``resume`` is to prefer one that they have
        left unfinished in this channel."""
        player, rng = caller.player, Random(self._rng.getrandbits(64))
        rung = Rung((await self.climb(player, game)).rung)
        recent = await self._database.read(lambda s: store.recent_starts(s, player.id, game))
        wanted = opponent(game, rung.number).starts
        find = partial(find_start, self._executor.solvers, game, wanted, recent, rng)
        setup, seat = await self._executor.run(Lane.SHALLOW, find)
        draft = new_match(
            caller,
            rung.computer(game),
            seat,
            self._now(),
            variant=setup.variant,
            kind=rung,
        ).from_start(setup.variant, setup.moves)

        async def job(session: Session) -> Match:
            await session.lock(caller.guild_id)
            for old in await matches.unfinished(session, player.id, caller.guild_id):
                if resume and (old.game, old.kind, old.venue) == (game, rung, caller.venue):
                    return old
            return (await self._challenges.add(session, caller, draft)).match

        return await self._database.write(job, brief=True)

    async def slip(self, match: Match) -> Slip | None:
        """Of a finished match. It is withheld where a review would be refused or count as help."""
        try:
            found = await self._coach.review(Caller(match.people[0], match.venue), Ref(match.id))
        except Refusal:
            return None
        if found.missed and match.turn is match.host:
            position, move, better = match.position, None, found.missed.move
        else:
            judged = enumerate(found.review.moves, match.preset)
            slips = [(i, m.move, m.better) for i, m in judged if m.seat is match.host and m.better]
            if not slips:
                return None
            index, move, hint = slips[-1]
            position, better = match.position_after(index), hint.move
        return Slip(move, better, await self._lessons.behind(match.rules, position, better))

    async def _climb(self, session: Session, finished: Sequence[Match]) -> None:
        for match in finished:
            if isinstance(match.kind, Rung) and climbs(match):
                player, rung = match.people[0], match.kind.number
                await store.beat(session, player.id, match.game, rung, self._now())

    async def _admit_move(self, session: Session, caller: Caller, match: Match) -> None:
        """The middle rungs play some positions perfectly, so they are guarded as Hard is."""
        if isinstance(match.kind, Rung) and match.computer == Computer(Level.MEDIUM):
            as_hard = match.seated(match.host.other, Computer(Level.HARD))
            await self._guard.admit_move(session, caller, as_hard)


def _details(match: Match) -> dict[str, Any]:
    return {"rung": match.kind.number} if isinstance(match.kind, Rung) else {}
