"""What a finished match does to the leaderboards."""

from dataclasses import replace
from typing import cast

from bot.domain.match import Match
from bot.domain.players import Human
from bot.domain.standings import ComputerResults, E, Rating, Streak, Table, rate
from bot.services import stakes
from db import fairness, guilds, history, standings
from db.session import Session


def key_for(guild_id: int, game: str, table: Table, season: int) -> standings.Key:
    """Puzzle streaks run on across seasons."""
    return standings.Key(guild_id, game, table, 0 if table is Table.PUZZLES else season)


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
        first, second = (rating or Rating() for rating in stored)
        rated = rate(first, second, winner, match.edge)
        for player, old, new in zip(people, stored, rated, strict=True):
            await put(player, old, new)
        return replace(
            match, ratings=((first.score, rated[0].score), (second.score, rated[1].score))
        )

    if match.computer and people and decided:
        person, seat = people[0], match.host
        if match.puzzle and match.puzzle.day and match.won_by_host and match.keeps_streak:
            if await fairness.helped_with(session, person.id, match.game, match.puzzle.day):
                return replace(match, assisted=True)
            days = await history.days_solved(session, match.guild_id, person.id, match.game)
            streak = await listed(Streak, person)
            days.add(match.puzzle.day)
            longer = (streak or Streak()).after(days, settings.short_days, not match.puzzle.slips)
            await put(person, streak, longer)
        elif match.on_a_table:
            match = await stakes.unless_repeated(session, match, season)
        if match.computer and match.on_a_table:
            results = await listed(ComputerResults, person)
            after = (results or ComputerResults()).after(match.computer.level, seat, winner)
            await put(person, results, after)
    return match
