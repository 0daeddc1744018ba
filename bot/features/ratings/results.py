"""What finished matches do to the leaderboards."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.matches.match import Match, Status
from bot.features.matches.saving import MatchStore
from bot.features.ratings import stakes, store
from bot.features.ratings.skills import Skills
from bot.features.ratings.standings import ComputerResults, Rating, Table, rate
from bot.features.ratings.store import Place, key_for
from bot.features.servers import store as guilds
from bot.services import Service, Services
from db.session import Session


class ResultService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services[MatchStore].settlers.append(self._settle)

    async def _settle(
        self, session: Session, changes: Sequence[tuple[Match, Match]]
    ) -> list[Match]:
        """Gives each its season and, if it was rated, its ratings. However many matches between
        people there are, they take the same few statements."""
        ended = await stakes.unless_habits(session, changes, self._now())
        seasons = await guilds.seasons(session, {match.guild_id for match in ended})
        for index, match in enumerate(ended):
            if match.status is Status.FINISHED:
                season = seasons[match.guild_id]
                if match.computer and match.on_a_table:
                    match = await stakes.unless_repeated(session, match, season)
                ended[index] = replace(match, season=season)

        places = [_places(match) for match in ended]
        entries = await store.entries(session, {place for each in places for place in each})
        for index, (match, each) in enumerate(zip(ended, places, strict=True)):
            if not (each and match.result):
                continue
            before = [entries.pop(place, None) for place in each]  # So the newest name is kept.
            if match.computer:
                old = before[0] if isinstance(before[0], ComputerResults) else ComputerResults()
                entries[each[0]] = old.after(match.computer.level, match.host, match.result.winner)
            else:
                first, second = (old if isinstance(old, Rating) else Rating() for old in before)
                rated = rate(first, second, match.result.winner, match.edge)
                entries.update(zip(each, rated, strict=True))
                scores = (first.score, rated[0].score), (second.score, rated[1].score)
                ended[index] = replace(match, ratings=scores, skills=str(Skills((first, second))))
        await store.put(session, entries, self._now())
        return ended


def _places(match: Match) -> list[Place]:
    """Where its result counts, for each of its people."""
    if not (match.season and match.on_a_table):
        return []
    table = Table.COMPUTER if match.computer else Table.RATINGS
    return [(key_for(match.guild_id, match.game, table, match.season), p) for p in match.people]
