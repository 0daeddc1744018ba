"""Starting matches: challenges, matches against the computer, rematches and retries."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from random import Random
from typing import Any

from bot.config import LimitSettings
from bot.domain import errors
from bot.domain.clock import Clock
from bot.domain.kinds import Kind
from bot.domain.match import Match, Stakes, Status
from bot.domain.players import ERASED, Computer, Human, Level, Player
from bot.games.errors import Refusal
from bot.games.rules import AnyRules, Seat
from bot.services.match_store import MatchStore
from bot.services.requests import Caller, Ref
from bot.text import Text, msg
from db import guilds, matches
from db.session import Session

QUIET_AFTER_A_PING = timedelta(hours=1)
"""Further challenges do not ping someone who did not take up the last one."""


@dataclass(frozen=True, slots=True)
class Terms:
    rules: AnyRules
    seat: Seat | None = None
    """The caller's; ``None`` draws it by lot."""
    mark: str = "x"
    """The caller's."""
    clock: Clock | None = None
    """``None`` takes the server's default."""
    rated: bool = True


@dataclass(frozen=True, slots=True)
class Started:
    match: Match
    pings: tuple[Human, ...] = ()


@dataclass(eq=False)
class AlreadyChallenged(Refusal):
    match: Match

    @property
    def words(self) -> Text:
        sent = msg("You have already sent that challenge; use `/{game} board match:{number}`.")
        return sent(game=self.match.game, number=self.match.id)


@dataclass(eq=False)
class RematchUnderWay(Refusal):
    match: Match

    @property
    def words(self) -> Text:
        set_up = msg("The rematch is already set up; use `/{game} board match:{number}`.")
        return set_up(game=self.match.game, number=self.match.id)


def new_match(
    caller: Caller, opponent: Player | None, seat: Seat, now: datetime, **fields: Any
) -> Match:
    return Match(
        venue=caller.venue,
        players=(opponent, caller.player) if seat else (caller.player, opponent),
        host=seat,
        created_at=now,
        changed_at=now,
        **fields,
    )


class ChallengeService:
    def __init__(self, store: MatchStore, limits: LimitSettings, rng: Random) -> None:
        self._store = store
        self._limits = limits
        self._rng = rng

    async def start(self, caller: Caller, opponent: Player | None, terms: Terms) -> Started:
        """A match against the computer begins at once. A person, or anyone, is challenged."""
        return await self._store.database.write(
            lambda session: self._start(session, caller, opponent, terms)
        )

    async def accept(self, caller: Caller, ref: Ref) -> Match:
        async def job(session: Session) -> Match:
            offer = await self._store.fetch(session, caller, ref, to_change=True)
            match = offer.accept(caller.player, self._store.now())
            await session.lock(caller.guild_id)
            for seat in (offer.host.other, offer.host):
                await self._require_room(session, caller.guild_id, match.player(seat))
            match = self._within_daily_limit(match, await self._todays_matches(session, match))
            return await self._store.save(session, offer, match)

        return await self._store.database.write(job)

    async def decline(self, caller: Caller, ref: Ref) -> Match:
        return await self._store.change(caller, ref, lambda m, now: m.decline(caller.player, now))

    async def withdraw(self, caller: Caller, ref: Ref) -> Match:
        return await self._store.change(caller, ref, lambda m, now: m.withdraw(caller.player, now))

    async def rematch_offer(self, caller: Caller, ref: Ref) -> Match | None:
        """The opponent's own offer of a rematch, if it is waiting for the caller."""

        async def job(session: Session) -> Match | None:
            offer = await self._follow_up(session, await self._store.fetch(session, caller, ref))
            if offer and offer.status is Status.PENDING:
                return offer if offer.players[offer.host.other] == caller.player else None
            return None

        return await self._store.database.read(job)

    async def rematch(self, caller: Caller, ref: Ref) -> Started:
        """The same terms, with the sides swapped."""

        async def job(session: Session) -> Started:
            old = await self._store.fetch(session, caller, ref, to_change=True)
            seat = old.seat_of(caller.player)
            if old.status is not Status.FINISHED or old.policy.private:
                raise errors.NotFinished
            if under_way := await self._follow_up(session, old):
                raise RematchUnderWay(under_way)
            if ERASED in old.players:
                raise errors.OpponentGone
            mark = old.first_mark if seat is Seat.FIRST else _other_mark(old.first_mark)
            terms = Terms(old.rules, seat.other, mark, old.clock, old.stakes is not Stakes.UNRATED)
            started = await self._start(session, caller, old.player(seat.other), terms)
            await self._store.save(session, old, replace(old, rematch_id=started.match.id))
            return started

        return await self._store.database.write(job)

    async def retry(self, caller: Caller, ref: Ref, index: int) -> Match:
        """A match against Hard from the caller's turn nearest to move ``index``."""

        async def job(session: Session) -> Match:
            old = await self._store.fetch(session, caller, ref)
            old.require_finished()
            if not 0 <= index < len(old.moves):
                raise errors.Outdated
            seat = (
                old.seat_of(caller.player)
                if caller.player in old.players
                else old.position_after(index).turn
            )
            preset = old.nearest_turn(seat, index)
            await session.lock(caller.guild_id)
            await self._require_room(session, caller.guild_id, caller.player)
            now = self._store.now()
            match = new_match(
                caller,
                Computer(Level.HARD),
                seat,
                now,
                variant=old.variant,
                kind=Kind.RETRY,
                first_mark=old.first_mark,
                moves=old.moves[:preset],
                preset=preset,
            )
            return await self._store.add(session, match.begun(now))

        return await self._store.database.write(job)

    async def _follow_up(self, session: Session, old: Match) -> Match | None:
        match = await matches.load(session, old.rematch_id) if old.rematch_id else None
        return match if match and not match.outcome else None

    async def _start(
        self, session: Session, caller: Caller, opponent: Player | None, terms: Terms
    ) -> Started:
        if opponent == caller.player:
            raise errors.ChallengedSelf(terms.rules.game)
        if not caller.venue.has_opponents and not isinstance(opponent, Computer):
            raise errors.NeedsServer(terms.rules.game)
        await session.lock(caller.guild_id)
        mine = await self._require_room(session, caller.guild_id, caller.player)
        now = self._store.now()
        seat = self._rng.choice(list(Seat)) if terms.seat is None else terms.seat
        match = new_match(
            caller,
            opponent,
            seat,
            now,
            variant=terms.rules.key,
            by_lot=terms.seat is None,
            first_mark=terms.mark if seat is Seat.FIRST else _other_mark(terms.mark),
        )
        if isinstance(opponent, Computer):
            return Started(await self._store.add(session, match.begun(now)))

        offers = [
            m for m in mine if m.status is Status.PENDING and m.players[m.host] == caller.player
        ]
        for offer in offers:
            if offer.players[offer.host.other] == opponent and offer.variant == match.variant:
                raise AlreadyChallenged(offer)
        if len(offers) >= self._limits.open_challenges:
            raise errors.TooManyChallenges(self._limits.open_challenges)
        clock = terms.clock or (await guilds.settings(session, caller.guild_id)).clock
        match = replace(match, clock=clock, stakes=Stakes.RATED if terms.rated else Stakes.UNRATED)
        pings = (opponent,) if opponent else ()
        if opponent:
            recent = await self._todays_matches(session, match)
            match = self._within_daily_limit(match, recent)
            if self._pinged_lately(caller.player, recent):
                pings = ()
        return Started(await self._store.add(session, match.offered(now)), pings)

    async def _require_room(self, session: Session, guild_id: int, player: Player) -> list[Match]:
        """Returns the player's unfinished matches. Challenges to them take up no room."""
        assert isinstance(player, Human)
        mine = await matches.unfinished(session, player.id, guild_id)
        live = sum(m.status is Status.LIVE and not m.policy.private for m in mine)
        if live >= self._limits.live_matches:
            raise errors.TooManyMatches(player, self._limits.live_matches)
        return mine

    async def _todays_matches(self, session: Session, match: Match) -> list[Match]:
        since = self._store.now() - timedelta(days=1)
        return await matches.between(session, match.guild_id, match.people, since)

    def _within_daily_limit(self, match: Match, today: list[Match]) -> Match:
        rated = sum(m.rated and m.status is not Status.PENDING for m in today)
        if match.rated and rated >= self._limits.rated_per_day:
            return replace(match, stakes=Stakes.DAILY_LIMIT)
        return match

    def _pinged_lately(self, challenger: Human, today: list[Match]) -> bool:
        """Whether their latest dealing is a recent challenge of theirs that was not taken up."""
        last = max(today, key=lambda match: match.id, default=None)
        return (
            last is not None
            and last.status in (Status.PENDING, Status.CLOSED)
            and last.players[last.host] == challenger
            and self._store.now() - last.created_at < QUIET_AFTER_A_PING
        )


def _other_mark(mark: str) -> str:
    return "o" if mark == "x" else "x"
