"""A channel against the computer: starting the match, taking votes, and playing their choice."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from cachetools import LRUCache

from bot.features.challenges import limits
from bot.features.coach.guard import Guard
from bot.features.crowds import rules, store
from bot.features.crowds.judging import best_moves
from bot.features.crowds.rules import Poll, Tally, Voter, VoteTime, rank_voters
from bot.features.matches import errors
from bot.features.matches.board_rows import redraw_row
from bot.features.matches.match import Match, Stakes
from bot.features.matches.requests import Caller, Ref
from bot.features.matches.saving import MatchStore
from bot.games.errors import Refusal
from bot.games.outcome import Outcome, Reason
from bot.games.players import CROWD
from bot.services import Service, Services
from bot.text import Text, msg, plural
from db.session import Session

MATCHES_IN_A_CHANNEL = 3
_REVIEWS_KEPT = 64


@dataclass(eq=False)
class ChannelIsFull(Refusal):
    oldest: Match

    @property
    def words(self) -> Text:
        return plural(
            "This channel is playing {count} crowd match, which is the limit; finish or end it: "
            "`/{game} board match:{number}`.",
            "This channel is playing {count} crowd matches, which is the limit; finish or end "
            "one, such as `/{game} board match:{number}`.",
            MATCHES_IN_A_CHANNEL,
            game=self.oldest.game,
            number=self.oldest.id,
        )


class NotYoursToEnd(Refusal):
    template = msg("Only whoever started this match, or a moderator, can end it; ask one of them.")


class OtherChannel(Refusal):
    template = msg("That match belongs to the crowd of another channel; vote there.")


class Ballot(NamedTuple):
    match: Match
    move: str | None
    """The caller's vote in this turn."""


class Votes(NamedTuple):
    now: Tally
    last: Tally
    """Of the crowd's latest move, which is ``played``."""
    played: str | None


class CrowdService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        self._guard = services[Guard]
        self._store.at_deadline[Poll] = self._close_vote
        self._judged = LRUCache[Match, dict[tuple[int, str], bool]](_REVIEWS_KEPT)

    async def start(self, caller: Caller, own: Match, time: VoteTime) -> Match:
        """Puts the crowd in the caller's seat of ``own``, a draft against the computer."""
        draft = replace(
            own.seated(own.host, CROWD),
            kind=Poll(time),
            stakes=Stakes.UNRATED,
            start_key=None,
        )

        async def job(session: Session) -> Match:
            await session.lock(caller.guild_id)
            await limits.require_unbanned(session, caller.guild_id, caller.player)
            here = await store.live_in(session, caller.venue)
            if len(here) >= MATCHES_IN_A_CHANNEL:
                raise ChannelIsFull(here[-1])
            match = await self._store.add(session, draft.begun(self._now()))
            await store.add_starter(session, match, caller.player)
            return match

        return await self._database.write(job, brief=True)

    async def live_here(self, caller: Caller, game: str) -> list[Match]:
        found = await self._database.read(lambda s: store.live_in(s, caller.venue), brief=True)
        return [match for match in found if match.game == game]

    async def ballot(self, caller: Caller, ref: Ref) -> Ballot:
        """As the match stands now, whatever the version of ``ref``."""

        async def job(session: Session) -> Ballot:
            match = await self._fetch(session, caller, ref)
            return Ballot(match, await store.own_vote(session, match, caller.player))

        return await self._database.read(job, brief=True)

    async def vote(self, caller: Caller, ref: Ref, text: str) -> Ballot:
        """Takes the place of the caller's earlier vote. Raises ``Outdated`` after the turn."""

        async def job(session: Session) -> Ballot:
            match = await self._fetch(session, caller, ref, to_change=True)
            if ref.version != match.version:
                raise errors.Outdated
            await limits.require_unbanned(session, caller.guild_id, caller.player)
            move, now = rules.legal_vote(match, text), self._now()
            await self._guard.admit_move(session, caller, match.play(CROWD, move, now))
            await store.put_vote(session, match, caller.player, move)
            await self._outbox.add(session, [redraw_row(match, now)])
            voted = rules.after_a_vote(match, now)
            return Ballot(await self._store.save(session, match, voted), move)

        return await self._database.write(job, brief=True)

    async def votes(self, match: Match) -> Votes:
        turns = reversed(range(match.preset, len(match.moves)))
        last = next((n for n in turns if match.position_after(n).turn is match.host), None)

        async def job(session: Session) -> Votes:
            now = await store.tally(session, match, len(match.moves))
            if last is None:
                return Votes(now, Tally({}), None)
            return Votes(now, await store.tally(session, match, last), match.moves[last])

        return await self._database.read(job)

    async def prose_readers(self, match: Match) -> list[int]:
        return await self._database.read(lambda session: store.prose_readers(session, match))

    async def _close_vote(self, session: Session, match: Match, now: datetime) -> Match:
        """What its deadline makes of the match, which the caller saves."""
        tally = await store.tally(session, match, len(match.moves))
        return rules.at_the_deadline(match, tally, self._rng, now)

    async def may_end(self, caller: Caller, ref: Ref, moderates: bool) -> Match:
        async def job(session: Session) -> Match:
            match = await self._fetch(session, caller, ref)
            await self._ended(session, caller, match, moderates)
            return match

        return await self._database.read(job)

    async def end(self, caller: Caller, ref: Ref, moderates: bool) -> Match:
        async def job(session: Session) -> Match:
            match = await self._fetch(session, caller, ref, to_change=True)
            ended = await self._ended(session, caller, match, moderates)
            return await self._store.save(session, match, ended, answered=True)

        return await self._database.write(job, brief=True)

    async def best_voters(self, match: Match) -> list[Voter]:
        """The votes are read afresh each time, so that an erased voter is never named."""
        votes = await self._database.read(lambda session: store.all_votes(session, match))
        if (judged := self._judged.get(match)) is None:
            positions = {vote.turn: match.position_after(vote.turn) for vote in votes}
            start = match.position_after(min(positions, default=match.preset))
            judged = self._judged[match] = await self._executor.solve(
                match.rules, start, lambda solver: best_moves(solver, positions)
            )
        return rank_voters(votes, judged)

    async def _ended(
        self, session: Session, caller: Caller, match: Match, moderates: bool
    ) -> Match:
        ended = match.end(self._now())
        if await store.started_by(session, match, caller.player):
            return replace(ended, outcome=Outcome(Reason.STOPPED))
        if not moderates:
            raise NotYoursToEnd
        return ended

    async def _fetch(
        self, session: Session, caller: Caller, ref: Ref, to_change: bool = False
    ) -> Match:
        match = await self._store.fetch(session, caller, ref.latest, to_change)
        if CROWD not in match.players:
            raise errors.NoSuchMatch
        if match.venue.channel_id != caller.venue.channel_id:
            raise OtherChannel
        return match
