"""Who is owed which notice, and when. Each seat of a match has at most one row in the outbox."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from enum import StrEnum

from bot.features.matches.match import QUIET, Match, Status
from bot.features.matches.presence import actor
from bot.games.rules import Seat
from bot.outbox import Row

NOTICE = "notice"

_SHORT_CLOCK = timedelta(hours=1)
"""Shorter ones wait for a player who is away when the match begins."""


class News(StrEnum):
    ACCEPTED = "accepted"
    BEGUN = "begun"
    """A match that the bot started by itself."""
    TURN = "turn"
    RESUMED = "resumed"
    """The clock runs again after an outage."""
    WARNING = "warning"
    RESULT = "result"
    # These two say nothing.
    CHECK = "check"
    """Whether the board is still there, on a clock too short for a warning."""
    ANSWERED = "answered"
    """The player is back, so the notice that stands has done its work."""

    @property
    def is_said(self) -> bool:
        return self not in (News.CHECK, News.ANSWERED)

    @property
    def is_last_call(self) -> bool:
        return self in (News.WARNING, News.CHECK)


def subject(match: Match, seat: Seat) -> str:
    return f"{match.id} {seat:d}"


def notice_row(match: Match, seat: Seat, news: News, at: datetime) -> Row:
    detail = f"{news} {match.version} {int(at.timestamp())}"  # So that each has its own nonce.
    return Row(NOTICE, subject(match, seat), match.guild_id, match.venue.channel_id, at, detail)


def read(row: Row) -> tuple[int, Seat, News]:
    match_id, seat = map(int, row.subject.split())
    return match_id, Seat(seat), News(row.detail.split()[0])


def owed_by(before: Match | None, after: Match) -> Iterator[Row]:
    if len(after.people) != 2 or after.status in (Status.PENDING, Status.CLOSED):
        return
    if before is None:
        if after.series_id != after.id:  # A first leg waits for its announcement.
            yield from _if_wanted(after, after.turn, News.TURN)
        return
    if before.outcome or after.version == before.version:
        return
    for seat in Seat:
        acted = seat is actor(before, after)
        if acted and before.status is Status.LIVE and _may_have_a_notice(before, seat, after):
            yield notice_row(after, seat, News.ANSWERED, after.changed_at)
        elif acted:
            yield from last_call(after, seat, after.changed_at)
        elif before.status is Status.PENDING:
            yield from _if_wanted(after, seat, News.ACCEPTED)
        elif after.result:
            yield from _if_wanted(after, seat, News.RESULT)
        elif after.moves != before.moves and is_to_move(after, seat):
            yield from _if_wanted(after, seat, News.TURN)


def last_call(match: Match, seat: Seat, now: datetime) -> Iterator[Row]:
    """What is owed to the mover shortly before their time runs out."""
    if is_to_move(match, seat) and match.clock and match.deadline:
        ahead = match.clock.warns_ahead
        at = max(now, match.deadline - (ahead or match.allowed / 4))
        yield notice_row(match, seat, News.WARNING if ahead else News.CHECK, at)


def is_to_move(match: Match, seat: Seat) -> bool:
    return match.status is Status.LIVE and seat is match.turn


def is_wanted(match: Match, seat: Seat, news: News) -> bool:
    """A player at the board is owed nothing, except a turn that they may have walked away from."""
    to_move = is_to_move(match, seat)
    if news is News.RESUMED or news.is_last_call:
        return to_move
    if news is News.ANSWERED or (news is News.RESULT) != bool(match.outcome):
        return False
    if to_move:
        return not match.has_looked(seat)
    return news is not News.TURN and match.is_away(seat, match.changed_at)


def clock_waits_for(match: Match, row: Row) -> bool:
    """Whether time must not run out while that row of the mover's is owed."""
    news = read(row)[2]
    if match.deadline is None or (row.due_at > match.deadline and not row.tries):
        return False
    if news in (News.WARNING, News.ANSWERED):
        return False
    return _is_short_first_turn(match) or news is News.RESUMED or (row.tries > 0 and news.is_said)


def told(match: Match, seat: Seat, row: Row, now: datetime) -> Match:
    """The time that Discord kept the notice back is given back. On a short clock, the time for a
    first move counts from the notice."""
    if not (is_to_move(match, seat) and match.clock and match.deadline):
        return match
    whole = now + match.allowed
    lost = now - (row.failing_since or now)
    fair = whole if _is_short_first_turn(match) else min(whole, match.deadline + lost)
    return replace(match, deadline=max(match.deadline, fair), untold=False)


def _if_wanted(match: Match, seat: Seat, news: News) -> Iterator[Row]:
    seen, at = match.seen[seat], match.changed_at
    if seen is None or match.is_away(seat, at):
        yield notice_row(match, seat, news, at)
    elif is_to_move(match, seat) and match.clock:
        if match.allowed <= QUIET and not match.both_moved:
            # The time would run out before they counted as away.
            yield notice_row(match, seat, news, min(seen + QUIET, at + match.allowed / 2))
        elif match.allowed <= QUIET:
            yield from last_call(match, seat, at)
        else:
            yield notice_row(match, seat, news, at + QUIET)


def _may_have_a_notice(before: Match, seat: Seat, after: Match) -> bool:
    hurried = before.allowed <= QUIET and not before.both_moved
    return hurried or before.is_away(seat, after.changed_at)


def _is_short_first_turn(match: Match) -> bool:
    short = match.clock is not None and match.clock.length < _SHORT_CLOCK
    return short and match.status is Status.LIVE and not match.both_moved
