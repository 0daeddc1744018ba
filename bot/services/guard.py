"""Keeps the solver from helping with a match that counts.

Every way to it passes here: analysis, hints, reviews, and Hard's own moves.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from bot.domain import errors
from bot.domain.fairness import is_standard
from bot.domain.match import Match, Status
from bot.domain.players import Computer, Level
from bot.engine.executor import Executor, Lane
from bot.games import rules_for
from bot.games.rules import AnyRules, replay
from bot.services.match_store import MatchStore
from bot.services.puzzles import PuzzleService
from bot.services.requests import Caller
from db import matches
from db.session import Session


class Guard:
    def __init__(self, store: MatchStore, executor: Executor, puzzles: PuzzleService) -> None:
        self._store = store
        self._executor = executor
        self._puzzles = puzzles

    async def admit(
        self, caller: Caller, rules: AnyRules, positions: Sequence[Any], but: int | None = None
    ) -> bool:
        """Before the solver speaks of positions that the caller chose, outside the match ``but``.

        It refuses those of their rated matches and series: so far, and one move on. It marks as
        assisted the matches against the computer and the puzzles that they would give away, and
        says whether there were any.
        """
        mine = await self._store.database.read(lambda s: _live(s, caller, rules, but))
        day = await self._puzzles.today_in(caller.guild_id)
        puzzle = await self._puzzles.of_the_day(rules.game, day)

        def look() -> tuple[list[Match], bool]:
            wanted = _prints(rules, positions)
            for match in mine:
                so_far = map(match.position_after, range(len(match.moves)))
                if not match.aided and wanted & (_ahead(match) | _prints(match.rules, so_far)):
                    raise _refusal(match)
            daily = rules_for(puzzle.variant)
            start = replay(daily, [daily.read_move(move) for move in puzzle.moves])[-1]
            helped = [match for match in mine if _is_unassisted(match) and wanted & _ahead(match)]
            return helped, bool(wanted & _prints(daily, _and_next(daily, start)))

        helped, is_daily = await self._executor.run(Lane.QUICK, look)
        by_chance = but is not None and is_standard(rules)  # Ordinary play has led there.
        if (
            is_daily
            and not by_chance
            and (attempt := await self._puzzles.daily(caller, rules.game)).id != but
        ):
            helped.append(attempt)
        return await self._mark(helped)

    async def admit_review(self, caller: Caller, reviewed: Match) -> None:
        """Only the position that stands is guarded, or no opening could ever be reviewed."""
        rules = reviewed.rules
        mine = await self._store.database.read(lambda s: _live(s, caller, rules, reviewed.id))

        def look() -> list[Match]:
            seen = map(reviewed.position_after, range(reviewed.preset, len(reviewed.moves) + 1))
            return _standing_at(mine, _prints(rules, seen))

        found = await self._executor.run(Lane.QUICK, look) if mine else []
        if protected := [match for match in found if not match.aided]:
            raise _refusal(protected[0])
        await self._mark([match for match in found if _is_unassisted(match)])

    async def admit_move(self, session: Session, caller: Caller, match: Match) -> None:
        """Hard is not asked for its move in the position that stands in a rated match."""
        if match.computer_to_move and match.computer == Computer(Level.HARD) and not match.puzzle:
            mine = [m for m in await _live(session, caller, match.rules, match.id) if not m.aided]
            if mine and (found := _standing_at(mine, _prints(match.rules, [match.position]))):
                raise _refusal(found[0])

    async def _mark(self, helped: list[Match]) -> bool:
        async def job(session: Session) -> bool:
            marked = False
            for seen in helped:
                match = await matches.load(session, seen.id, to_change=True)
                if match and not match.outcome and not match.assisted:
                    await self._store.save(session, match, replace(match, assisted=True))
                    marked = True
            return marked

        if marked := bool(helped) and await self._store.database.write(job):
            self._executor.see_through()
        return marked


async def _live(session: Session, caller: Caller, rules: AnyRules, but: int | None) -> list[Match]:
    mine = await matches.unfinished(session, caller.player.id)
    return [m for m in mine if m.status is Status.LIVE and m.game == rules.game and m.id != but]


def _is_unassisted(match: Match) -> bool:
    matters = match.policy.counts or match.puzzle or match.problem
    return bool(match.computer and not match.assisted and matters)


def _refusal(match: Match) -> Exception:
    return errors.RatedPosition() if match.rated else errors.SeriesUnderWay()


def _prints(rules: AnyRules, positions: Iterable[Any]) -> set[Hashable]:
    """Equal for symmetric images under the same rule set, whatever the ending or the limit."""
    rule_set = tuple(rules.key.split(":")[:2])
    return {(rule_set, rules.fingerprint(position)) for position in positions}


def _and_next(rules: AnyRules, position: Any) -> list[Any]:
    """The values of the positions one move on give as much away as the position's own."""
    return [position, *(rules.play(position, move) for move in rules.moves(position))]


def _ahead(match: Match) -> set[Hashable]:
    return _prints(match.rules, _and_next(match.rules, match.position))


def _standing_at(mine: Iterable[Match], prints: set[Hashable]) -> list[Match]:
    """The first two moves from a standard start are common knowledge."""
    return [
        match
        for match in mine
        if (match.both_moved or match.preset or not is_standard(match.rules))
        and prints & _prints(match.rules, [match.position])
    ]
