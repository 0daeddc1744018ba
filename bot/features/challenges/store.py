"""The open challenges that wait, and how people have fared from the standard start."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from functools import cache
from typing import NamedTuple

from sqlalchemy import bindparam, or_, select

from bot.features.challenges.terms import usual_terms
from bot.features.matches.match import Match, Stakes, Status
from bot.features.matches.rows import PERSON
from bot.features.matches.store import find
from bot.games import GAMES
from bot.games.outcome import Reason
from db.schema import matches
from db.session import AnySelect, Session

c = matches.c
_WAITING = (
    select(matches)
    .where(c.guild_id == bindparam("guild"), c.status == Status.PENDING)
    .where(c.game == bindparam("game"), or_(c.first_kind.is_(None), c.second_kind.is_(None)))
    .order_by(c.id)
)


class Holder(NamedTuple):
    """A player in one game of one server."""

    guild_id: int
    game: str
    user_id: int


class Attempt(NamedTuple):
    """A match in the seat with the forced win."""

    won: bool
    rated: bool


async def waiting(session: Session, guild_id: int, game: str, now: datetime) -> list[Match]:
    """Oldest first."""
    found = await find(session, _WAITING, guild=guild_id, game=game)
    return [offer for offer in found if offer.deadline and offer.deadline > now]


async def attempts(session: Session, whose: Collection[Holder]) -> dict[Holder, list[Attempt]]:
    """Each one's, oldest first, in one statement for each game."""
    found = defaultdict(list)
    among = {
        "guilds": sorted({w.guild_id for w in whose}),
        "users": sorted({w.user_id for w in whose}),
    }
    for game in sorted({each.game for each in whose}):
        for guild_id, user_id, winner, stakes in await session.rows(_attempts(game), among):
            won = winner == GAMES[game].winning_seat
            found[Holder(guild_id, game, user_id)].append(Attempt(won, stakes == Stakes.RATED))
    return found


@cache
def _attempts(game: str) -> AnySelect:
    """The matches that ``outgrowing.holder`` accepts."""
    user = (c.first_id, c.second_id)[GAMES[game].winning_seat]
    theirs = select(c.id).where(
        user.in_(bindparam("users", expanding=True)),
        c.status == Status.FINISHED,
        # As a sum it can use no index, so that the player's is read and not the server's.
        (c.guild_id + 0).in_(bindparam("guilds", expanding=True)),
    )
    return (
        theirs.with_only_columns(c.guild_id, user, c.winner, c.stakes)
        .where(c.variant == usual_terms(game).rules.key, ~c.fresh, ~c.assisted)
        .where(c.first_kind == PERSON, c.second_kind == PERSON, c.moves.contains(" "))
        .where(c.reason.in_([reason for reason in Reason if reason.decides]))
        .order_by(c.changed_at, c.id)
    )
