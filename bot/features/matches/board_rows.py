"""What a match's changes owe to its board, as rows of the outbox."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from bot.features.matches.match import Match, Status
from bot.features.matches.venue import Venue
from bot.outbox import Row

BOARD = "board"
"""A new turn or a result. While it is owed, the match's time cannot run out."""
REDRAW = "redraw"
"""Any other change, which stops no clock."""
THREAD = "thread"
"""A thread to archive, if the bot opened it and nobody plays there any more."""
CLOSED = "closed"
"""A closed challenge, to be deleted."""

COMPUTER_PATIENCE = timedelta(seconds=10)
"""After this long the outbox checks that somebody is working on the computer's move."""
THREAD_KEPT_OPEN = timedelta(minutes=1)
"""After the end, for a rematch."""
CLOSED_CHALLENGES_KEPT = timedelta(days=1)
_ANSWERED_WITHIN = timedelta(seconds=3)


def board_row(match: Match, due_at: datetime) -> Row:
    """Its serial is the match's version, so whoever shows that version can end it unread."""
    channel_id = 0 if match.computer_to_move else match.venue.channel_id
    return Row(BOARD, str(match.id), match.guild_id, channel_id, due_at, serial=match.version)


def redraw_row(match: Match, due_at: datetime) -> Row:
    return Row(REDRAW, str(match.id), match.guild_id, match.venue.channel_id, due_at)


def board_nonce(match: Match) -> str:
    """For the message that takes the place of its present board, if it has one."""
    return board_row(match, match.changed_at).nonce(match.message_id)


def owed_by(before: Match | None, after: Match, now: datetime, answered: bool) -> Iterator[Row]:
    """A change is ``answered`` if a request has made it, whose answer will most likely show it."""
    if before and before.version == after.version:
        return
    if after.computer_to_move:
        yield board_row(after, now + COMPUTER_PATIENCE if answered or not before else now)
    elif not after.kind.private:
        same_turn = (
            before and before.status is after.status is Status.LIVE and before.moves == after.moves
        )
        row = redraw_row if same_turn else board_row
        yield row(after, now + _ANSWERED_WITHIN if answered else now)
    if after.status is Status.CLOSED:
        yield Row(CLOSED, str(after.id), after.guild_id, 0, now + CLOSED_CHALLENGES_KEPT)
    if after.result and after.venue.in_server and len(after.people) == 2:
        yield thread_row(after.venue, now)


def thread_row(thread: Venue, now: datetime) -> Row:
    return Row(THREAD, str(thread.channel_id), thread.guild_id, 0, now + THREAD_KEPT_OPEN)
