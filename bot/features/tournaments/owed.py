"""What a change to a tournament leaves for the bot to do, as rows of the outbox."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from enum import StrEnum

from bot.features.matches.match import Match
from bot.features.tournaments.rules.crosstable import Stage
from bot.features.tournaments.rules.tournament import Tournament
from bot.outbox import Row

STEP, POSTER, NEWS = "tournament-step", "tournament-poster", "tournament-news"
GIVE_ROLE = "champion-role"
"""To a server's latest champions, from whoever had it."""
TAKE_ROLE = "erased-champion-role"
SIGNPOST = "arena-signpost"
"""From where someone last played to their next board."""
PAUSED = "arena-paused"
"""Tells a no-show how to come back."""

_ARENA_POSTER_EVERY = 10
"""Seconds. An arena changes all the time, and its boards need the channel more."""
_COMMAND_POSTS_WITHIN = timedelta(seconds=30)
_DRAFTS_KEPT = timedelta(days=1)


class News(StrEnum):
    """What the channel is told in a message of its own, since an edit notifies nobody."""

    MISSED = "missed"
    """The bot was away at the time of the start."""
    CANCELLED = "cancelled"
    BYES = "byes"
    """Somebody has no opponent in the round that was just paired."""
    PODIUM = "podium"
    CORRECTED = "corrected"
    """The podium has changed since."""


def on_adding(added: Tournament, by_command: bool) -> Iterator[Row]:
    now = added.created_at
    if added.stage is Stage.DRAFT:
        yield _step(added, now + _DRAFTS_KEPT)
        return
    yield _poster(added, now, by_command)
    if added.starts_at:
        yield _step(added, added.starts_at)


def on_change(before: Tournament, after: Tournament, now: datetime) -> Iterator[Row]:
    if due := after.starts_at if after.stage is Stage.OPEN else now:
        yield _step(after, due)
    yield _poster(after, now, by_command=before.stage is not Stage.DRAFT)
    if news := _news(before, after):
        where = after.guild_id, after.venue.channel_id
        yield Row(NEWS, f"{after.id} {news}", *where, now, detail=str(after.version))
    if after.places != before.places or news is News.PODIUM:
        yield Row(GIVE_ROLE, str(after.guild_id), after.guild_id, 0, now)


def on_result(tournament: Tournament, match: Match, now: datetime) -> Iterator[Row]:
    yield from (_step(tournament, now), _poster(tournament, now))
    if _is_running_arena(tournament) and match.absent is not None and not match.both_moved:
        yield Row(PAUSED, str(match.id), match.guild_id, match.venue.channel_id, now)


def _is_running_arena(tournament: Tournament) -> bool:
    return tournament.stage is Stage.RUNNING and not tournament.crosstable.format.has_rounds


def _news(before: Tournament, after: Tournament) -> News | None:
    if after.stage is Stage.FINISHED and before.stage is Stage.FINISHED:
        return News.CORRECTED if after.places != before.places else None
    if after.stage.is_over:
        return News.PODIUM if after.stage is Stage.FINISHED else News.CANCELLED
    if before.stage is Stage.OPEN and after.starts_at != before.starts_at:
        return News.MISSED
    paired = after.crosstable.round > before.crosstable.round
    return News.BYES if paired and after.unopposed else None


def _step(tournament: Tournament, at: datetime) -> Row:
    return Row(STEP, str(tournament.id), tournament.guild_id, 0, at)


def _poster(tournament: Tournament, at: datetime, by_command: bool = True) -> Row:
    if _is_running_arena(tournament):
        wait = _ARENA_POSTER_EVERY - at.second % _ARENA_POSTER_EVERY
        at = at.replace(microsecond=0) + timedelta(seconds=wait)
    if by_command and not tournament.message_id:  # Its answer may be on the way.
        at = max(at, tournament.created_at + _COMMAND_POSTS_WITHIN)
    return Row(POSTER, str(tournament.id), tournament.guild_id, tournament.venue.channel_id, at)
