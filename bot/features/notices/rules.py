"""Who is owed which notice, and when.

What is owed is stored with the change that causes it, so a quick move costs no further write.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.features.matches.match import Match, Status
from bot.features.matches.presence import QUIET, News, Presence
from bot.features.people.preferences import Turns
from bot.games.outcome import Reason
from bot.games.rules import Seat

_SHORT_CLOCK = timedelta(hours=1)
"""Shorter ones wait for a player who is away when the match begins."""


def after_change(before: Match, after: Match) -> Match:
    """Notes who acted, and what the others are owed for it."""
    if after.version == before.version or len(after.people) != 2 or after.status is Status.CLOSED:
        return after
    now, actor = after.changed_at, _actor(before, after)
    accepted = before.status is Status.PENDING

    def presence(seat: Seat) -> Presence:
        old = after.presence[seat]
        seen_at, owed = old.seen_at, old.owed
        if seat is actor:
            seen_at, owed = now, None
        elif accepted:
            seen_at, owed = before.created_at, News.ACCEPTED
        elif after.outcome:
            owed = News.RESULT
        elif after.moves != before.moves:
            owed = News.TURN if seat is after.turn else None
        return _unless_seen(after, seat, Presence(seen_at, old.told_at, owed))

    return replace(after, presence=(presence(Seat.FIRST), presence(Seat.SECOND)))


def at_start(match: Match) -> Match:
    """The first mover is owed their turn, where nobody's tap began the match."""
    if not match.unposted or len(match.people) != 2:
        return match
    return with_presence(match, match.turn, replace(match.presence[match.turn], owed=News.TURN))


def seen(match: Match, seat: Seat, at: datetime) -> Match:
    """After a touch that changed nothing, such as half a move."""
    old = match.presence[seat]
    if old.seen_at and old.seen_at >= at:
        return match
    return with_presence(match, seat, _unless_seen(match, seat, replace(old, seen_at=at)))


def with_presence(match: Match, seat: Seat, presence: Presence) -> Match:
    first, second = match.presence
    return replace(match, presence=(first, presence) if seat else (presence, second))


def due_at(match: Match) -> datetime | None:
    """When a notice is next to be sent or taken down."""
    if _waits_for_a_board(match):
        return None
    moments = [match.warning_at]
    for seat, presence in zip(Seat, match.presence, strict=True):
        moments += _owed_at(match, seat), presence.seen_at if presence.has_answered else None
    return min(filter(None, moments), default=None)


def is_due(match: Match, now: datetime) -> bool:
    return (at := due_at(match)) is not None and at <= now


def news_for(match: Match, seat: Seat, now: datetime) -> News | None:
    """What is to be said now. The last warning makes any other notice needless."""
    if _waits_for_a_board(match):
        return None
    if match.warning_at and match.warning_at <= now and seat is match.turn:
        return News.WARNING
    at = _owed_at(match, seat)
    return match.presence[seat].owed if at and at <= now else None


def clock_waits(match: Match) -> bool:
    """Whether time must not run out yet, because the mover has still to hear of the match."""
    at = _owed_at(match, match.turn) if _is_short_first_turn(match) else None
    return bool(at and match.deadline and at <= match.deadline)


def told(match: Match, seat: Seat, now: datetime) -> Match:
    """On a short clock, the time for a first move counts from the notice."""
    if not (_is_short_first_turn(match) and seat is match.turn and match.clock and match.deadline):
        return match
    return replace(match, deadline=max(match.deadline, now + match.clock.length))


def sending(match: Match, seat: Seat, turns: Turns) -> Match:
    """A turn that is owed is untold until its notice has arrived, unless the player wants none."""
    owed = seat is match.turn and match.presence[seat].owed and match.status is Status.LIVE
    return replace(match, untold=turns is not Turns.OFF) if owed else match


def arrived(match: Match, seat: Seat, now: datetime) -> Match:
    return replace(told(match, seat, now), untold=match.untold and seat is not match.turn)


def _actor(before: Match, after: Match) -> Seat | None:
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


def _unless_seen(match: Match, seat: Seat, presence: Presence) -> Presence:
    """A player at the board is owed nothing, except a turn that they may have walked away from."""
    if presence.owed is None or presence.away(match.changed_at):
        return presence
    assert presence.seen_at is not None
    to_move = match.status is Status.LIVE and seat is match.turn
    unseen = presence.seen_at <= match.changed_at
    return presence if to_move and unseen else replace(presence, owed=None)


def _owed_at(match: Match, seat: Seat) -> datetime | None:
    presence = match.presence[seat]
    if presence.owed is None:
        return None
    if presence.seen_at is None or presence.away(match.changed_at):
        return match.changed_at
    if match.clock and match.clock.length <= QUIET and not match.both_moved:
        # The time would run out before they counted as away.
        return min(presence.seen_at + QUIET, match.changed_at + match.clock.length / 2)
    return match.changed_at + QUIET


def _is_short_first_turn(match: Match) -> bool:
    short = match.clock is not None and match.clock.length < _SHORT_CLOCK
    return short and match.status is Status.LIVE and not match.both_moved


def _waits_for_a_board(match: Match) -> bool:
    """The end of a first leg is no result; the second leg takes over its notices."""
    return match.unposted or match.next_leg_id is not None
