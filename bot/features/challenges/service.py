"""Starting matches: challenges, matches against the computer, and those that the bot arranges."""

from dataclasses import dataclass, replace

from bot.engine.starts import Start, start_key
from bot.features.challenges import limits
from bot.features.challenges.outgrowing import KNOWN_WIN, Outgrowing, allowing_for_a_known_win
from bot.features.challenges.starts import StartService
from bot.features.challenges.terms import Terms
from bot.features.coach.guard import Guard
from bot.features.matches import errors
from bot.features.matches import store as matches
from bot.features.matches.clocks.rules import Clock
from bot.features.matches.errors import RefusalInGame
from bot.features.matches.match import Match, Stakes, Status, other_mark
from bot.features.matches.requests import Caller, Ref, new_match
from bot.features.matches.saving import MatchStore
from bot.features.matches.series import Leg
from bot.features.matches.venue import Venue
from bot.features.ratings import stakes
from bot.features.servers import store as guilds
from bot.features.servers.service import GuildService
from bot.games.errors import Refusal
from bot.games.fairness import is_standard, seat_edge
from bot.games.players import Computer, Human, Level, Player
from bot.games.rules import Seat
from bot.services import Service, Services
from bot.text import Text, msg, plural
from db.session import Session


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


class ChallengedSelf(RefusalInGame):
    template = msg("You cannot challenge yourself; choose a friend, or play me with `/{game} ai`.")


@dataclass(eq=False)
class TooManyChallenges(Refusal):
    count: int
    template = plural(
        "You have {count} open challenge, which is the limit; withdraw it, or wait for an answer.",
        "You have {count} open challenges, which is the limit; withdraw one, or wait for an "
        "answer.",
    )


class ChallengeService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self._starts = services[StartService]
        self._guard = services[Guard]
        self._guilds = services[GuildService]
        self._outgrowing = services[Outgrowing]
        self._limits = services.limits

    async def start(self, caller: Caller, opponent: Player | None, terms: Terms) -> Started:
        """A match against the computer begins at once. A person, or anyone, is challenged."""
        return await self.offer(caller, await self.draft(caller, opponent, terms))

    async def offer(self, caller: Caller, draft: Match) -> Started:
        return await self._database.write(
            lambda session: self.add(session, caller, draft), brief=True
        )

    async def draft(self, caller: Caller, opponent: Player | None, terms: Terms) -> Match:
        """The match that the terms ask for. This may search, so it comes before the transaction."""
        if opponent == caller.player:
            raise ChallengedSelf(terms.rules.game)
        terms = await self._in_format(caller, opponent, terms)
        seat = self._rng.choice(list(Seat)) if terms.seat is None else terms.seat
        match = new_match(
            caller,
            opponent,
            seat,
            self._now(),
            variant=terms.rules.key,
            by_lot=terms.seat is None,
            first_mark=terms.mark if seat is Seat.FIRST else other_mark(terms.mark),
            fresh=terms.fresh,
            auto_format=terms.auto,
        )
        draft = self._against_computer if match.computer else self._between_people
        return await draft(caller, match, terms)

    async def add(self, session: Session, caller: Caller, draft: Match) -> Started:
        await session.lock(caller.guild_id)
        mine = await self._require_room(session, caller.guild_id, caller.player)
        now, settings = self._now(), await guilds.settings(session, caller.guild_id)
        if draft.computer:
            match = await stakes.unless_repeated(session, draft, settings.season)
            return Started(await self._store.add(session, match.begun(now)))

        await limits.require_welcome(session, draft, caller.player)
        opponent = draft.players[draft.host.other]
        match = replace(draft, clock=draft.clock or settings.clock)
        offers = [
            m for m in mine if m.status is Status.PENDING and m.players[m.host] == caller.player
        ]
        for offer in offers:
            if _asked(offer) == _asked(match) and caller.may_see(offer):
                raise AlreadyChallenged(offer)
        if len(offers) >= self._limits.open_challenges:
            raise TooManyChallenges(self._limits.open_challenges)
        pings: tuple[Human, ...] = ()
        if isinstance(opponent, Human):
            match = await stakes.within_daily_limit(session, match, self._limits.rated_per_day, now)
            if await limits.admit(session, match, self._limits.open_challenges, now):
                pings = (opponent,)
        return Started(await self._store.add(session, match.offered(now)), pings)

    async def accept(self, caller: Caller, ref: Ref) -> Match:
        start = await self.start_for(caller, ref)

        async def job(session: Session) -> Match:
            offer = await self._store.fetch(session, caller, ref, to_change=True)
            match = await self.begin(session, caller, offer, start)
            return await self._store.save(session, offer, match, answered=True)

        return await self._database.write(job, brief=True)

    async def start_for(self, caller: Caller, ref: Ref) -> Start | None:
        """For a challenge with a fresh start. This searches, so it comes before the transaction."""
        seen = (await self._store.get(caller, ref)).accept(caller.player, self._now())
        return await self._starts.fresh(seen.rules, seen.people) if seen.fresh else None

    async def begin(
        self, session: Session, caller: Caller, offer: Match, start: Start | None
    ) -> Match:
        """The match as it is to be saved once the caller has accepted."""
        now = self._now()
        match = offer.accept(caller.player, now)
        await session.lock(caller.guild_id)
        await limits.require_welcome(session, offer, caller.player)
        for seat in (offer.host.other, offer.host):
            await self._require_room(session, caller.guild_id, match.player(seat))
        match = await stakes.within_daily_limit(session, match, self._limits.rated_per_day, now)
        match = await allowing_for_a_known_win(session, match)
        return match.from_start(start.variant, start.moves) if start else match

    async def decline(self, caller: Caller, ref: Ref) -> Match:
        return await self._store.change(caller, ref, lambda m, now: m.decline(caller.player, now))

    async def withdraw(self, caller: Caller, ref: Ref) -> Match:
        return await self._store.change(caller, ref, lambda m, now: m.withdraw(caller.player, now))

    async def arrange(
        self,
        session: Session,
        venue: Venue,
        players: tuple[Human, Human],
        start: Start,
        clock: Clock,
        legs: int,
        rated: bool,
        fresh: bool,
    ) -> Match:
        """A series that the bot starts by itself and then announces, whatever the limits."""
        now = self._now()
        match = Match(
            venue=venue,
            variant=start.variant,
            players=players,
            host=Seat.FIRST,
            by_lot=True,
            fresh=fresh,
            leg=Leg(1) if legs == 2 else None,
            clock=clock,
            created_at=now,
            changed_at=now,
        ).from_start(start.variant, start.moves)
        terms = Terms(match.rules, rated=rated, fresh=fresh, legs=legs)
        return await self._store.add(
            session, replace(match, stakes=_stakes(terms)).arranged(), answered=False
        )

    async def _in_format(self, caller: Caller, opponent: Player | None, terms: Terms) -> Terms:
        if terms.typed is None or isinstance(opponent, Computer) or not caller.venue.in_server:
            return terms
        fair = (await self._guilds.settings(caller.guild_id)).fair
        outgrown = fair is None and await self._outgrowing.has(
            caller.guild_id, terms.rules.game, caller.player
        )
        return terms.in_format(fair, outgrown)

    async def _against_computer(self, caller: Caller, match: Match, terms: Terms) -> Match:
        if terms.fresh and match.computer == Computer(Level.HARD):
            start = await self._starts.winnable(terms.rules, match.host, caller.player)
            match = match.from_start(start.variant, start.moves)
        elif terms.fresh:
            start = await self._starts.fresh(terms.rules, match.people)
            match = match.from_start(start.variant, start.moves)
        elif not is_standard(terms.rules):
            await self._guard.admit(caller, match.rules, [match.position])
            return replace(match, stakes=Stakes.CUSTOM)
        return replace(match, start_key=start_key(match.rules, match.position))

    async def _between_people(self, caller: Caller, match: Match, terms: Terms) -> Match:
        if not caller.venue.has_opponents:
            raise errors.NeedsServer(match.game)
        terms = replace(terms, rated=terms.rated and caller.venue.in_server)
        leg = Leg(1) if terms.legs == 2 else None
        match = replace(match, clock=terms.clock, leg=leg, stakes=_stakes(terms))
        if match.rated and not (match.by_lot or match.fresh or leg):
            return replace(match, edge=await self._edge(match, terms.swaps))
        return match

    async def _edge(self, match: Match, swaps: Match | None) -> float:
        """A swap of sides is rated like the match that it answers, whoever asks for it.

        If that one did not count, the swap evens out nothing, and a forced win is allowed for.
        """
        if swaps is None:
            return await self._starts.edge(match.rules, match.host)
        if abs(swaps.edge) not in (0, KNOWN_WIN):  # That one goes with a player, not a side.
            return seat_edge(match.game, Seat.FIRST if swaps.edge > 0 else Seat.SECOND)
        if swaps.rated:
            return 0.0
        return sum([await self._starts.edge(match.rules, seat) for seat in Seat])

    async def _require_room(self, session: Session, guild_id: int, player: Player) -> list[Match]:
        """Returns the player's unfinished matches. Challenges to them take up no room."""
        assert isinstance(player, Human)
        mine = await matches.unfinished(session, player.id, guild_id)
        live = sum(m.status is Status.LIVE and not m.kind.private for m in mine)
        if live >= self._limits.live_matches:
            raise errors.TooManyMatches(player, self._limits.live_matches)
        return mine


def _asked(offer: Match) -> tuple[object, ...]:
    """All that the challenger chose, which is neither the lot nor the reason for being unrated."""
    mark = other_mark(offer.first_mark) if offer.host is Seat.SECOND else offer.first_mark
    seat, guest = None if offer.by_lot else offer.host, offer.players[offer.host.other]
    rated = offer.stakes is not Stakes.UNRATED
    return guest, offer.variant, offer.fresh, offer.leg, offer.clock, rated, seat, mark


def _stakes(terms: Terms) -> Stakes:
    if not terms.rated:
        return Stakes.UNRATED
    return Stakes.CUSTOM if terms.custom and terms.legs == 1 else Stakes.RATED
