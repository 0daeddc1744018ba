"""Figures on a player for a moderator: accuracy beside the server's, and frequent opponents."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from bot.engine import coach
from bot.features.matches.match import Match
from bot.features.matches.rows import WINNERS
from bot.features.moderation import store
from bot.features.people import block_store
from bot.features.ratings.standings import Record
from bot.games import GAMES
from bot.games.analysis import Review
from bot.games.players import Human
from bot.games.rules import Seat
from bot.services import Service
from db.session import Session

SAMPLE = 20
"""The most matches reviewed of the player, and of the others in each game that those are of."""
_PATIENCE = timedelta(minutes=1)
"""No further review is begun after this long, and the samples are then smaller."""
_OPPONENTS_SHOWN = 5


class Accuracy(NamedTuple):
    kept: int = 0
    tested: int = 0
    matches: int = 0

    def after(self, review: Review[Any], seats: list[Seat]) -> "Accuracy":
        kept, tested = map(sum, zip(*map(review.accuracy, seats), strict=True))
        return Accuracy(self.kept + kept, self.tested + tested, self.matches + 1)


@dataclass(frozen=True, slots=True)
class Report:
    player: Human
    banned: bool
    own: dict[str, Accuracy]
    others: dict[str, Accuracy]
    """Both by game. The others' matches are those without the player."""
    opponents: list[tuple[Human, Record]]
    """The most frequent first, with the player's rated results against each."""
    results: int
    """How many rated results the player has here in all."""


class ReportService(Service):
    async def report(self, guild_id: int, player: Human) -> Report:
        read = self._database.read
        samples = await read(lambda session: _samples(session, guild_id, player))
        own: dict[str, Accuracy] = {}
        others: dict[str, Accuracy] = {}
        stop_at = self._now() + _PATIENCE
        for match in filter(None, chain(*zip_longest(*samples))):  # Each sample in its turn.
            played = player in match.players
            tally, seats = (own, [match.seat_of(player)]) if played else (others, list(Seat))
            review = await self._review(match)
            tally[match.game] = tally.get(match.game, Accuracy()).after(review, seats)
            if self._now() > stop_at:
                break
        records = await read(lambda session: _records(session, guild_id, player))
        frequent = sorted(records.items(), key=lambda rival: -sum(rival[1]))[:_OPPONENTS_SHOWN]
        banned = await read(lambda session: block_store.is_banned(session, guild_id, player.id))
        return Report(player, banned, own, others, frequent, sum(map(sum, records.values())))

    async def _review(self, match: Match) -> Review[Any]:
        rules, preset = match.rules, match.preset
        return await self._executor.solve(
            rules,
            match.position_after(preset),
            lambda solver: coach.review(solver, rules, match.played, preset, match.rolls),
            key=("report", match),
        )


async def _samples(session: Session, guild_id: int, player: Human) -> list[list[Match]]:
    own = await store.latest_rated_of(session, guild_id, player.id, SAMPLE)
    samples = []
    for game in GAMES:
        if in_game := [match for match in own if match.game == game]:
            rest = await store.latest_rated_without(session, guild_id, player.id, game, SAMPLE)
            samples += [in_game, rest]
    return samples


async def _records(session: Session, guild_id: int, player: Human) -> dict[Human, Record]:
    records: dict[Human, Record] = {}
    for players, result, times in await store.rated_results_of(session, guild_id, player.id):
        seat = Seat(players.index(player))
        opponent = players[seat.other]
        records[opponent] = records.get(opponent, Record()).after(seat, WINNERS[result], times)
    return records
