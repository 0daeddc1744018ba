"""When each player was last at the board."""

from dataclasses import replace
from datetime import datetime

from cachetools import LRUCache

from bot.features.matches.match import Match, Status
from bot.games.outcome import Reason
from bot.games.players import Human
from bot.games.rules import Seat
from bot.services import Service, Services

_TOUCHES_KEPT = 50_000


def actor(before: Match, after: Match) -> Seat | None:
    """Whose request made the change, if anyone's did."""
    if before.status is Status.PENDING:
        return before.host.other
    if len(after.moves) > len(before.moves):
        return before.turn
    if len(after.moves) < len(before.moves) and before.undo_by is not None:
        return before.undo_by.other
    outcome = after.outcome
    if outcome and outcome.reason is Reason.RESIGNED and outcome.winner is not None:
        return outcome.winner.other
    return after.undo_by


def noting_who_acted(before: Match, after: Match) -> Match:
    if after.version == before.version or len(after.people) != 2 or after.status is Status.CLOSED:
        return after
    if before.status is Status.PENDING:
        after = _seen(after, before.host, before.created_at)
    seat = actor(before, after)
    return after if seat is None else _seen(after, seat, after.changed_at)


def _seen(match: Match, seat: Seat, at: datetime) -> Match:
    first, second = match.seen
    at = max(at, match.seen[seat] or at)
    return replace(match, seen=(first, at) if seat else (at, second))


class Touches(Service):
    """Taps that change nothing, such as half a move. They are kept in memory, so a restart may
    cost a needless ping, or leave unrated the timeout of a player who was not told of the turn."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._latest = LRUCache[tuple[int, int], datetime](_TOUCHES_KEPT)

    def note(self, match_id: int, player: Human, at: datetime) -> None:
        self._latest[match_id, player.id] = at

    def onto(self, match: Match) -> Match:
        for seat, player in zip(Seat, match.players, strict=True):
            if isinstance(player, Human) and (at := self._latest.get((match.id, player.id))):
                match = _seen(match, seat, at)
        return match

    def is_choosing(self, match: Match) -> bool:
        """Whether the mover has just been at the board, where a redraw would clear half a move."""
        match = self.onto(match)
        at_it = not match.is_away(match.turn, self._now())
        return not match.outcome and at_it and match.has_looked(match.turn)
