"""The matches of crowds: who started them, and their votes."""

from sqlalchemy import bindparam, func, insert, select

from bot.features.crowds.rules import Tally, Vote
from bot.features.matches.match import Match, Status
from bot.features.matches.store import find
from bot.features.matches.venue import Venue
from bot.features.people.preferences import BoardStyle
from bot.games.players import Human
from db.schema import crowd_starters, crowd_votes, matches, preferences
from db.session import Session

c, s, v = matches.c, crowd_starters.c, crowd_votes.c

_OF_TURN = v.match_id == bindparam("match"), v.turn == bindparam("at")
_TALLY = select(v.move, func.count()).where(*_OF_TURN).group_by(v.move)
_OWN = select(v.move).where(*_OF_TURN, v.user_id == bindparam("user"))
_LIVE = (
    select(matches)
    .where(c.guild_id == bindparam("guild"), c.status == Status.LIVE)
    .where(c.channel_id == bindparam("channel"), c.vote_time.is_not(None))
    .order_by(c.id.desc())
)


async def live_in(session: Session, venue: Venue) -> list[Match]:
    return await find(session, _LIVE, guild=venue.guild_id, channel=venue.channel_id)


async def add_starter(session: Session, match: Match, starter: Human) -> None:
    row = {"match_id": match.id, "guild_id": match.guild_id, "user_id": starter.id}
    await session.change(insert(crowd_starters), row)


async def started_by(session: Session, match: Match, person: Human) -> bool:
    query = select(s.match_id).where(s.match_id == match.id, s.user_id == person.id)
    return bool(await session.rows(query))


async def prose_readers(session: Session, match: Match) -> list[int]:
    """The ids of its starter and its voters, as far as they have chosen prose."""
    voters = select(v.user_id).where(v.match_id == match.id)
    people = voters.union(select(s.user_id).where(s.match_id == match.id))
    p = preferences.c
    query = select(p.user_id).where(p.user_id.in_(people), p.boards == BoardStyle.PROSE)
    return [row[0] for row in await session.rows(query)]


async def put_vote(session: Session, match: Match, voter: Human, move: str) -> None:
    """For the turn at which the match stands."""
    key = {"match_id": match.id, "turn": len(match.moves), "user_id": voter.id}
    await session.put(
        crowd_votes, key | {"guild_id": match.guild_id, "name": voter.name, "move": move}
    )


async def own_vote(session: Session, match: Match, voter: Human) -> str | None:
    key = {"match": match.id, "at": len(match.moves), "user": voter.id}
    move: str | None = await session.value(_OWN, key)
    return move


async def tally(session: Session, match: Match, turn: int) -> Tally:
    rows = await session.rows(_TALLY, {"match": match.id, "at": turn})
    return Tally({row[0]: row[1] for row in rows})


async def all_votes(session: Session, match: Match) -> list[Vote]:
    rows = await session.rows(select(crowd_votes).where(v.match_id == match.id))
    return [Vote(Human(row.user_id, row.name), row.turn, row.move) for row in rows]
