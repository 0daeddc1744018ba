"""Whether a match counts, judged by what its players have done before."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.features.matches import store as matches
from bot.features.matches.match import Match, Stakes, Status
from bot.features.ratings import earlier
from bot.games.fairness import ABORTS_FORGIVEN
from bot.games.outcome import Outcome, Reason
from bot.games.players import ERASED
from db.session import Session

_HABIT_WITHIN = timedelta(days=30)


async def within_daily_limit(session: Session, match: Match, limit: int, now: datetime) -> Match:
    """Two people have only so many rated results a day.

    Erasure leaves no trace of who someone was. So a player's results against a former player
    count towards their limit with anyone who has turned up in the server only since.
    """
    if not match.rated:
        return match
    guild_id, since = match.guild_id, now - timedelta(days=1)
    today = await matches.between(session, guild_id, match.people, since)
    for one, other in (match.people, match.people[::-1]):
        if erased := await matches.between(session, guild_id, (one, ERASED), since):
            seen = await earlier.first_seen(session, guild_id, other.id) or now
            today += [old for old in erased if old.created_at < seen]
    rated = {old.series_id for old in today if old.rated and old.status is not Status.PENDING}
    return replace(match, stakes=Stakes.DAILY_LIMIT) if len(rated) >= limit else match


async def unless_habits(
    session: Session, changes: Sequence[tuple[Match, Match]], now: datetime
) -> list[Match]:
    """Takes matches before and after their ends, in order. An abort becomes a forfeit if the player
    to move has lately let too many rated matches be aborted."""
    absent = {
        before.id: (before.guild_id, before.people[before.turn].id)
        for before, after in changes
        if after.stakes is Stakes.TOO_SHORT and after.outcome == Outcome(Reason.ABORTED)
    }
    users = {user_id for _, user_id in absent.values()}
    lately = await earlier.aborted(session, users, now - _HABIT_WITHIN) if users else []
    aborts = Counter((old.guild_id, old.people[old.turn].id) for old in lately)
    ended = []
    for before, after in changes:
        if mover := absent.get(before.id):
            aborts[mover] += 1
            if aborts[mover] > ABORTS_FORGIVEN:
                after = before.forfeit(now)
        ended.append(after)
    return ended


async def unless_repeated(session: Session, match: Match, season: int) -> Match:
    """Against the computer a start gives each result once, and nothing once it has been won."""
    if match.start_key is None or match.stakes is not Stakes.UNRATED:
        return match
    for old in await earlier.counted_from(session, match, season):
        same = match.outcome and _is_draw(old) == _is_draw(match) and not match.won_by_host
        if old.won_by_host or same:
            return replace(match, stakes=Stakes.REPEAT)
    return match


def _is_draw(match: Match) -> bool:
    return match.outcome is not None and match.outcome.winner is None
