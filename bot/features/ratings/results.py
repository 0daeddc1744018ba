"""What a finished match does to the leaderboards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from bot.features.matches.match import Match, Status
from bot.features.matches.saving import MatchStore
from bot.features.puzzles.attempt import Attempt, keeps_streak
from bot.features.ratings import earlier as fairness
from bot.features.ratings import history, stakes
from bot.features.ratings import store as standings
from bot.features.ratings.batch import RatingsBatch
from bot.features.ratings.standings import ComputerResults, E, Rating, Streak, Table, rate
from bot.features.servers import store as guilds
from bot.games.players import Human
from bot.services import Service, Services
from db.session import Session


def key_for(guild_id: int, game: str, table: Table, season: int) -> standings.Key:
    """Puzzle streaks run on across seasons."""
    return standings.Key(guild_id, game, table, 0 if table is Table.PUZZLES else season)


def _rated(
    match: Match, stored: Sequence[Rating | None], season: int
) -> tuple[Match, tuple[Rating, Rating]]:
    assert match.result is not None
    first, second = (rating or Rating() for rating in stored)
    rated = rate(first, second, match.result.winner, match.edge)
    scores = (first.score, rated[0].score), (second.score, rated[1].score)
    return replace(match, ratings=scores, season=season), rated


async def record_results(session: Session, ended: Sequence[Match]) -> list[Match]:
    """``record_result`` for each in turn, where none can count for more than a rating."""
    seasons = await guilds.seasons(session, {match.guild_id for match in ended})
    keys = {
        match.id: key_for(match.guild_id, match.game, Table.RATINGS, seasons[match.guild_id])
        for match in ended
        if match.rated
    }
    ratings, recorded = RatingsBatch(), []
    await ratings.load(session, {(keys[m.id], p.id) for m in ended if m.rated for p in m.people})
    for match in ended:
        if key := keys.get(match.id):
            match, rated = _rated(
                match, [ratings.get(key, player) for player in match.people], key.season
            )
            for player, rating in zip(match.people, rated, strict=True):
                ratings.put(key, player, rating)
        elif match.status is Status.FINISHED:
            match = replace(match, season=seasons[match.guild_id])
        recorded.append(match)
    await ratings.save(session)
    return recorded


async def record_result(session: Session, match: Match) -> Match:
    """Returns the match with its season and, if it was rated, its ratings."""
    settings = await guilds.settings(session, match.guild_id)
    season = settings.season
    match = replace(match, season=season)
    if match.result is None:
        return match
    winner, decided = match.result.winner, match.result.reason.decides
    people = match.people

    async def listed(kind: type[E], player: Human) -> E | None:
        key = key_for(match.guild_id, match.game, kind.table, season)
        return cast(E | None, await standings.entry(session, key, player.id))

    async def put(player: Human, old: E | None, new: E) -> None:
        key = key_for(match.guild_id, match.game, new.table, season)
        await standings.put(session, key, player, old, new)

    if match.rated:
        stored = [await listed(Rating, player) for player in people]
        match, rated = _rated(match, stored, season)
        for player, old, new in zip(people, stored, rated, strict=True):
            await put(player, old, new)
        return match

    if match.computer and people and decided:
        person, seat = people[0], match.host
        if (
            isinstance(match.kind, Attempt)
            and match.kind.day
            and match.won_by_host
            and keeps_streak(match)
        ):
            if await fairness.helped_with(session, person.id, match.game, match.kind.day):
                return replace(match, assisted=True)
            days = await history.days_solved(session, match.guild_id, person.id, match.game)
            streak = await listed(Streak, person)
            days.add(match.kind.day)
            longer = (streak or Streak()).after(days, settings.short_days, not match.kind.slips)
            await put(person, streak, longer)
        elif match.on_a_table:
            match = await stakes.unless_repeated(session, match, season)
        if match.computer and match.on_a_table:
            results = await listed(ComputerResults, person)
            after = (results or ComputerResults()).after(match.computer.level, seat, winner)
            await put(person, results, after)
    return match


class ResultService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services[MatchStore].settlers.append(self._settle)

    async def _settle(
        self, session: Session, changes: Sequence[tuple[Match, Match]]
    ) -> list[Match]:
        ended = await stakes.unless_habits(session, changes, self._now())
        if len(ended) == 1 and ended[0].status is Status.FINISHED:
            return [await record_result(session, ended[0])]
        return await record_results(session, ended)
