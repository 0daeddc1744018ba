"""Playing again: rematches, and another go at a position from a review."""

from dataclasses import dataclass, replace

from bot.features.challenges.kinds import Retry
from bot.features.challenges.service import ChallengeService, Started
from bot.features.challenges.terms import Terms
from bot.features.matches import errors
from bot.features.matches import store as matches
from bot.features.matches.match import Match, Stakes, Status, other_mark
from bot.features.matches.requests import Caller, Ref, new_match
from bot.features.matches.saving import MatchStore
from bot.games.errors import Refusal
from bot.games.players import CROWD, ERASED, Computer, Level
from bot.games.rules import Seat
from bot.services import Service, Services
from bot.text import Text, msg
from db.session import Session


@dataclass(eq=False)
class RematchUnderWay(Refusal):
    match: Match

    @property
    def words(self) -> Text:
        set_up = msg("The rematch is already set up; use `/{game} board match:{number}`.")
        return set_up(game=self.match.game, number=self.match.id)


class OpponentGone(Refusal):
    template = msg("Your opponent has erased their data; challenge someone else.")


class RematchService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self._challenges = services[ChallengeService]

    async def offer(self, caller: Caller, ref: Ref, fair: bool = False) -> Match | None:
        """The opponent's own offer of such a rematch, if it is waiting for the caller."""

        async def job(session: Session) -> Match | None:
            old = await self._store.fetch(session, caller, ref)
            offer = await _follow_up(session, old)
            if not offer or offer.status is not Status.PENDING:
                return None
            wanted = _terms(old, old.seat_of(caller.player), fair)
            alike = (offer.fresh, offer.leg is not None) == (wanted.fresh, wanted.legs == 2)
            alike |= offer.auto_format and not fair
            return offer if alike and offer.players[offer.host.other] == caller.player else None

        return await self._database.read(job)

    async def rematch(self, caller: Caller, ref: Ref, fair: bool = False) -> Started:
        """The same terms with the sides swapped, or else the ``fair`` format."""
        seen = await self._store.get(caller, ref)
        seat = seen.seat_of(caller.player)
        if seen.status is not Status.FINISHED or seen.kind.private or seen.result is None:
            raise errors.NotFinished
        if ERASED in seen.players:
            raise OpponentGone
        opponent, terms = seen.player(seat.other), _terms(seen, seat, fair)
        draft = await self._challenges.draft(caller, opponent, terms)

        async def job(session: Session) -> Started:
            old = await self._store.fetch(session, caller, ref, to_change=True)
            if under_way := await _follow_up(session, old):
                raise RematchUnderWay(under_way)
            started = await self._challenges.add(session, caller, draft)
            await self._store.save(session, old, replace(old, rematch_id=started.match.id))
            return started

        return await self._database.write(job, brief=True)

    async def retry(self, caller: Caller, ref: Ref, index: int) -> Match:
        """A match against Hard from the caller's turn nearest to move ``index``.

        Anyone takes the crowd's seat, and other onlookers that of whoever made the move.
        """

        async def job(session: Session) -> Match:
            old = await self._store.fetch(session, caller, ref)
            old.require_finished()
            if not 0 <= index < len(old.moves):
                raise errors.Outdated
            own = (Seat(old.players.index(p)) for p in (caller.player, CROWD) if p in old.players)
            seat = next(own, old.position_after(index).turn)
            preset = old.nearest_turn(seat, index)
            match = new_match(
                caller,
                Computer(Level.HARD),
                seat,
                self._now(),
                variant=old.variant,
                kind=Retry(),
                first_mark=old.first_mark,
                moves=old.moves[:preset],
                preset=preset,
                rolls=old.rolls[: preset + 1],
            )
            return (await self._challenges.add(session, caller, match)).match

        return await self._database.write(job, brief=True)


async def _follow_up(session: Session, old: Match) -> Match | None:
    match = await matches.load(session, old.rematch_id) if old.rematch_id else None
    return match if match and not match.outcome else None


def _terms(old: Match, seat: Seat, fair: bool) -> Terms:
    mark = old.first_mark if seat is Seat.FIRST else other_mark(old.first_mark)
    terms = Terms(
        old.rules,
        seat.other,
        mark,
        old.clock,
        rated=old.stakes is not Stakes.UNRATED,
        fresh=old.fresh,
        legs=2 if old.leg else 1,
        drawn=old.stakes is not Stakes.CUSTOM,
        swaps=old,
        # A plain game that nobody asked for is not repeated by someone who has outgrown it.
        typed=frozenset() if old.auto_format and not (fair or old.fresh or old.leg) else None,
    )
    return replace(terms.made_fair(), seat=None) if fair else terms
