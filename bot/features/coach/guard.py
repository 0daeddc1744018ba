"""Keeps the solver from helping with a match that counts.

Every way to it passes here: analysis, hints, reviews, and Hard's own moves.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any, Protocol

from bot.engine.executor import Lane
from bot.features.coach.unaided import Unaided, is_drawn
from bot.features.matches import errors
from bot.features.matches import store as matches
from bot.features.matches.match import Match, Stakes, Status
from bot.features.matches.requests import Caller
from bot.features.matches.saving import MatchStore
from bot.features.matches.service import MatchService
from bot.games.errors import Refusal
from bot.games.fairness import is_standard
from bot.games.players import Computer, Level
from bot.games.rules import AnyRules
from bot.services import Service, Services
from db.session import Session

Asked = Callable[[AnyRules, Any], bool]
"""Whether the solver is being asked about that position."""


class Protector(Protocol):
    """Sets positions that are to be solved unaided, even by those who have not yet begun."""

    async def at_stake(self, caller: Caller, rules: AnyRules, asked: Asked) -> list[Match]:
        """For each that an answer would spoil, the attempt that the caller would begin now."""

    async def attempt_so_far(self, session: Session, draft: Match) -> Match | None:
        """The stored attempt that bears the mark of help instead of that new one, if any."""


@dataclass(eq=False)
class CountsAsHelp(Refusal):
    """It is answered with a question, not with words."""

    spoilt: list[Match]


class Guard(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._store = services[MatchStore]
        services[MatchService].move_checks.append(self.admit_move)
        self.protectors: list[Protector] = []
        self.after_help: list[Callable[[Session, Match], Awaitable[None]]] = []
        """Each is told of a match that has been given away, in the transaction that marks it."""

    async def admit(
        self, caller: Caller, rules: AnyRules, positions: Sequence[Any], but: int | None = None
    ) -> list[Match]:
        """Refuses the positions of the caller's rated matches and series: so far, and one move on.

        It marks nothing, and returns their other live matches in that game.
        """
        mine = await self._database.read(lambda s: _live(s, caller, rules, but))
        protected = [match for match in mine if not match.aided]

        def look() -> None:
            wanted = _prints(rules, positions)
            for match in protected:
                so_far = map(match.position_after, range(len(match.moves)))
                if wanted & (_ahead(match) | _prints(match.rules, so_far)):
                    raise _refusal(match)

        if protected:
            await self._executor.run(Lane.QUICK, look)
        return mine

    @asynccontextmanager
    async def advising(
        self,
        caller: Caller,
        rules: AnyRules,
        position: Any,
        sure: bool,
        hinted: Match | None = None,
    ) -> AsyncIterator[None]:
        """Around an analysis, or a hint in the match ``hinted``."""
        mine = await self.admit(caller, rules, [position], hinted.id if hinted else None)
        asked = _among(_prints(rules, [position]))
        spoilt = [m for m in mine if _is_unassisted(m) and asked(m.rules, m.position)]
        if hinted and isinstance(hinted.kind, Unaided) and hinted.kind.hint_costs(hinted):
            spoilt.insert(0, hinted)
        drafts = [] if hinted and _is_ordinary(hinted) else await self._drafts(caller, rules, asked)
        others = [each for each in drafts if not (hinted and each[1].kind == hinted.kind)]
        async with self._helping(spoilt, others, sure):
            yield

    @asynccontextmanager
    async def reviewing(self, caller: Caller, reviewed: Match, sure: bool) -> AsyncIterator[None]:
        """Only the position that stands is guarded, or no opening could ever be reviewed."""
        rules = reviewed.rules
        mine = await self._database.read(lambda s: _live(s, caller, rules, reviewed.id))

        def look() -> tuple[set[Hashable], list[Match]]:
            seen = map(reviewed.position_after, range(reviewed.preset, len(reviewed.moves) + 1))
            prints = _prints(rules, seen)
            return prints, _standing_at(mine, prints)

        found: list[Match] = []
        drafts = []
        if mine or not _is_ordinary(reviewed):
            prints, found = await self._executor.run(Lane.QUICK, look)
            if protected := [match for match in found if not match.aided]:
                raise _refusal(protected[0])
            if not _is_ordinary(reviewed):
                drafts = await self._drafts(caller, rules, _among(prints))
        async with self._helping(list(filter(_is_unassisted, found)), drafts, sure):
            yield

    async def admit_move(self, session: Session, caller: Caller, match: Match) -> None:
        """Hard is not asked for its move in the position that stands in a rated match."""
        if (
            match.computer_to_move
            and match.computer == Computer(Level.HARD)
            and not is_drawn(match)
        ):
            mine = [m for m in await _live(session, caller, match.rules, match.id) if not m.aided]
            if mine and (found := _standing_at(mine, _prints(match.rules, [match.position]))):
                raise _refusal(found[0])

    async def _drafts(
        self, caller: Caller, rules: AnyRules, asked: Asked
    ) -> list[tuple[Protector, Match]]:
        return [
            (protector, draft)
            for protector in self.protectors
            for draft in await protector.at_stake(caller, rules, asked)
        ]

    @asynccontextmanager
    async def _helping(
        self, live: list[Match], drafts: list[tuple[Protector, Match]], sure: bool
    ) -> AsyncIterator[None]:
        """Raises ``CountsAsHelp`` unless the caller is ``sure``. Help is recorded only once the
        solver has answered, so that a refused search costs nothing."""
        spoilt = [*live, *(draft for _, draft in drafts)]
        if spoilt and not sure:
            raise CountsAsHelp(spoilt)
        yield

        async def job(session: Session) -> None:
            for guild_id in sorted({match.guild_id for match in spoilt}):  # In order, or deadlock.
                await session.lock(guild_id)
            stored = list(live)
            for protector, draft in drafts:
                so_far = await protector.attempt_so_far(session, draft)
                stored.append(so_far or await self._store.add(session, draft))
            for match in await matches.load_all_to_change(session, [each.id for each in stored]):
                if not match.assisted and not match.won_by_host:
                    await self._store.save(session, match, replace(match, assisted=True))
                for tell in self.after_help:
                    await tell(session, match)

        if spoilt:
            await self._database.write(job)
            self._executor.see_through()


async def _live(session: Session, caller: Caller, rules: AnyRules, but: int | None) -> list[Match]:
    mine = await matches.unfinished(session, caller.player.id)
    return [m for m in mine if m.status is Status.LIVE and m.game == rules.game and m.id != but]


def _is_unassisted(match: Match) -> bool:
    for_a_table = match.kind.counts and match.stakes is Stakes.UNRATED
    return bool(
        match.computer and not match.assisted and (for_a_table or isinstance(match.kind, Unaided))
    )


def _is_ordinary(match: Match) -> bool:
    """Whether nobody chose its start, so that it can meet a set position only by chance."""
    return is_drawn(match) or (match.kind.counts and (match.fresh or is_standard(match.rules)))


def _refusal(match: Match) -> Exception:
    return errors.RatedPosition() if match.rated else errors.SeriesUnderWay()


def _prints(rules: AnyRules, positions: Iterable[Any]) -> set[Hashable]:
    """Equal for symmetric images under the same rule set, whatever the ending or the limit."""
    rule_set = tuple(rules.key.split(":")[:2])
    return {(rule_set, rules.fingerprint(position)) for position in positions}


def _among(prints: set[Hashable]) -> Asked:
    return lambda rules, position: _prints(rules, [position]) <= prints


def _ahead(match: Match) -> set[Hashable]:
    """The values of the positions one move on give as much away as the position's own."""
    rules, position = match.rules, match.position
    return _prints(rules, [position, *(rules.play(position, m) for m in rules.moves(position))])


def _standing_at(mine: Iterable[Match], prints: set[Hashable]) -> list[Match]:
    """The first two moves from a standard start are common knowledge."""
    return [
        match
        for match in mine
        if (match.both_moved or match.preset or not is_standard(match.rules))
        and prints & _prints(match.rules, [match.position])
    ]
