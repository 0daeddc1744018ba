"""What a solved daily puzzle does to its player's streak."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.features.matches.match import Match
from bot.features.matches.saving import MatchStore
from bot.features.privacy.service import PrivacyService
from bot.features.puzzles import store
from bot.features.puzzles.attempt import Attempt, keeps_streak
from bot.features.puzzles.rated import RatedAttempt
from bot.features.puzzles.run import Run
from bot.features.puzzles.streak import Streak, Week
from bot.features.ratings import store as standings
from bot.features.servers import store as guilds
from bot.services import Service, Services
from db.session import Session


class StreakService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services[MatchStore].settlers.append(self._settle)
        services[PrivacyService].match_details.append(_exported)

    async def streak(self, puzzle: Match) -> Streak:
        """That of a puzzle's player."""
        return await self._database.read(lambda session: _streak(session, puzzle))

    async def _settle(
        self, session: Session, changes: Sequence[tuple[Match, Match]]
    ) -> list[Match]:
        return [await _counted(session, match) for _, match in changes]


def _key(puzzle: Match) -> standings.Key:
    return standings.key_for(puzzle.guild_id, puzzle.game, Streak.table, 0)


async def _streak(session: Session, puzzle: Match) -> Streak:
    entry = await standings.entry(session, _key(puzzle), puzzle.people[0].id)
    return entry if isinstance(entry, Streak) else Streak()


async def _counted(session: Session, match: Match) -> Match:
    attempt = Attempt.of(match)
    if not (attempt and attempt.day and match.won_by_host and keeps_streak(match)):
        return match
    (person,), guild_id = match.people, match.guild_id
    if await store.helped_with(session, person.id, match.game, attempt.day):
        return replace(match, assisted=True)
    if await store.missed(session, person.id, match.game, attempt.day):
        return replace(match, kind=replace(attempt, missed=True))
    days = await store.days_solved(session, guild_id, person.id, match.game)
    days[attempt.day] = not attempt.slips
    short_days = (await guilds.settings(session, guild_id)).short_days
    longer = (await _streak(session, match)).after(days, short_days, not attempt.slips)
    week = standings.key_for(guild_id, match.game, Week.table, 0)
    await standings.put(session, {(_key(match), person): longer, (week, person): Week.latest(days)})
    return match


def _exported(match: Match) -> dict[str, Any]:
    attempt = Attempt.of(match)
    details: dict[str, Any] = {
        "puzzle_day": attempt.day if attempt else None,
        "wrong_tries": len(attempt.slips) if attempt else 0,
    }
    if isinstance(attempt, RatedAttempt):
        details["puzzle_rating"] = attempt.state
    if run := Run.of(match):
        details["run"] = run.results
    return details
