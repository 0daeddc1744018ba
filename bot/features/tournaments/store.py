"""Loading, finding and saving tournaments. Whoever changes one holds its server's lock."""

from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

from sqlalchemy import Select, Table, bindparam, delete, func, insert, select, tuple_, update

from bot.features.matches.errors import Outdated
from bot.features.matches.match import Match, Status
from bot.features.tournaments.rows import (
    Row,
    entrant_rows,
    from_rows,
    key_from,
    own_row,
    pairing_from,
    pairing_rows,
)
from bot.features.tournaments.rules import FORMATS
from bot.features.tournaments.rules.crosstable import Stage
from bot.features.tournaments.rules.pairing import PairingKey
from bot.features.tournaments.rules.series_results import effort_of, movers
from bot.features.tournaments.rules.tournament import Title, Tournament
from bot.games.players import ERASED, Human
from db.schema import matches, tournament_entrants, tournament_pairings, tournaments
from db.session import AnyRow, Session

c, e, p = tournaments.c, tournament_entrants.c, tournament_pairings.c
m, _first_leg = matches.c, matches.alias()
UNFINISHED = Stage.OPEN, Stage.RUNNING
_UNFINISHED = c.stage.in_(UNFINISHED)
_OF_SERIES = (
    select(tournaments, *(column for column in p if column.name not in c))
    .join_from(tournament_pairings, tournaments, p.tournament_id == c.id)
    .where(p.series_id.in_(bindparam("series", expanding=True)))
)
# Each with the latest leg of its series, which has the result.
_PAIRINGS = (
    select(
        tournament_pairings,
        m.status,
        m.reason,
        m.winner,
        m.leg,
        m.earlier_winner,
        m.moves,
        m.preset,
    )
    .outerjoin(_first_leg, _first_leg.c.id == p.series_id)
    .outerjoin(matches, m.id == func.coalesce(_first_leg.c.other_leg_id, _first_leg.c.id))
    .where(p.tournament_id == bindparam("tournament"))
    .order_by(p.round, p.board, p.replay)
)
_PLAYED_AT = (
    select(m.channel_id, m.status, m.first_id, m.second_id)
    .select_from(tournament_pairings)
    .join(_first_leg, _first_leg.c.id == p.series_id)
    .join(matches, m.id == func.coalesce(_first_leg.c.other_leg_id, _first_leg.c.id))
    .where(p.tournament_id == bindparam("tournament"))
    .order_by(p.round.desc(), p.board.desc())
)
_TITLES = (
    select(e.user_id, e.name.label("winner"), c.name, c.ended_at, c.id)
    .join_from(tournament_entrants, tournaments, e.tournament_id == c.id)
    .where(e.guild_id == bindparam("guild"), e.place == 1)
    .order_by(c.ended_at.desc(), c.id.desc(), e.number)
)


async def load(session: Session, tournament_id: int) -> Tournament | None:
    """Read in this order, a change made meanwhile leaves it whole, with a version that is old."""
    rows = await session.rows(select(tournaments).where(c.id == tournament_id))
    if not rows:
        return None
    paired = await session.rows(_PAIRINGS, {"tournament": tournament_id})
    entrants = select(tournament_entrants).where(e.tournament_id == tournament_id)
    return from_rows(rows[0], await session.rows(entrants.order_by(e.number)), paired)


async def add(session: Session, tournament: Tournament) -> Tournament:
    return replace(tournament, id=await session.add(insert(tournaments), own_row(tournament)))


async def save(session: Session, before: Tournament, after: Tournament) -> Tournament:
    """Raises ``Outdated`` unless ``before`` is what is stored."""
    after = replace(after, version=before.version + 1)
    unchanged = update(tournaments).where(c.id == before.id, c.version == before.version)
    if (await session.change(unchanged, own_row(after))).rowcount != 1:
        raise Outdated
    await _write(session, tournament_entrants, entrant_rows(before), entrant_rows(after))
    await _write(session, tournament_pairings, pairing_rows(before), pairing_rows(after))
    return after


async def _write(
    session: Session,
    table: Table,
    old: Mapping[tuple[int, ...], Row],
    new: Mapping[tuple[int, ...], Row],
) -> None:
    """Only the rows that differ, so a result that was read from a match is not copied."""
    names = table.primary_key.columns.keys()
    changed = (key for key in new if old.get(key) != new[key])
    await session.put(table, *(dict(zip(names, key, strict=True)) | new[key] for key in changed))
    for key in old.keys() - new.keys():
        await session.change(delete(table).where(tuple_(*table.primary_key) == key))


async def listed(session: Session, guild_id: int, limit: int) -> list[Tournament]:
    """The unfinished first, then the newest; without their entrants and pairings."""
    query = select(tournaments).where(c.guild_id == guild_id, c.stage != Stage.DRAFT)
    rows = await session.rows(query.order_by(_UNFINISHED.desc(), c.id.desc()).limit(limit))
    return [from_rows(row) for row in rows]


async def unfinished(session: Session, guild_id: int) -> list[Tournament]:
    """Without their entrants and pairings."""
    query = select(tournaments).where(c.guild_id == guild_id, _UNFINISHED)
    return [from_rows(row) for row in await session.rows(query)]


async def entered(session: Session, guild_id: int, user_id: int) -> set[int]:
    """The unfinished tournaments that this person has joined, and is not withdrawn from."""
    own = _entries(user_id).where(c.guild_id == guild_id, _UNFINISHED, e.withdrawn.is_(None))
    return {row.id for row in await session.rows(own)}


def _entries(user_id: int) -> Select[Any]:
    own = select(c.guild_id, c.id, e.number).where(c.id == e.tournament_id, e.user_id == user_id)
    return own.order_by(c.guild_id, c.id)


async def entries(
    session: Session, guild_id: int, user_id: int, *stages: Stage
) -> AsyncIterator[tuple[Tournament, int]]:
    """Someone's tournaments at those stages, each with their number in it."""
    own = _entries(user_id).where(c.guild_id == guild_id, c.stage.in_(stages))
    for row in await session.rows(own):
        if tournament := await load(session, row.id):
            yield tournament, row.number


async def servers_of(session: Session, user_id: int) -> list[int]:
    """In which they are in an unfinished tournament."""
    return sorted({r.guild_id for r in await session.rows(_entries(user_id).where(_UNFINISHED))})


async def round_of(session: Session, series_id: int) -> tuple[Tournament, PairingKey] | None:
    """The tournament, without its entrants and pairings, and where in it a series is."""
    for row in await session.rows(_OF_SERIES, {"series": [series_id]}):
        return from_rows(row), key_from(row)
    return None


async def note_ended(session: Session, ended: Sequence[Match]) -> list[tuple[Tournament, Match]]:
    """Notes who moved, and returns the matches that are in tournaments, each with its tournament
    as ``round_of`` gives it. Most are in none, and cost one lookup.

    A result does not outdate an arena's step, which pairs others, or a busy one would never pair.
    """
    by_series, found = {match.series_id: match for match in ended}, []
    for row in await session.rows(_OF_SERIES, {"series": sorted(by_series)}):
        match = by_series[row.series_id]
        moved = compress((row.first_entrant, row.second_entrant), movers(match))
        own = update(tournament_entrants).where(e.tournament_id == row.id, e.number.in_([*moved]))
        await session.change(own.values(moved=True))
        if not FORMATS[row.format].has_rounds:
            effort = max(row.effort or 0, effort_of(match).value)
            first = p.series_id == row.series_id, p.ended_at.is_(None)  # A void changes neither.
            noted = {"effort": effort, "ended_at": match.changed_at if match.result else None}
            await session.change(update(tournament_pairings).where(*first).values(noted))
        found.append((from_rows(row), match))
    if outdated := sorted({t.id for t, _ in found if t.crosstable.format.has_rounds}):
        changed = update(tournaments).where(c.id.in_(outdated))
        await session.change(changed.values(version=c.version + 1))
    return found


async def played_at(session: Session, tournament_id: int, limit: int) -> Sequence[AnyRow]:
    """The channel, the status and the players of its latest series, newest first."""
    return await session.rows(_PLAYED_AT.limit(limit), {"tournament": tournament_id})


async def last_played_at(session: Session, tournament_id: int, user_id: int) -> int | None:
    """The channel of someone's latest finished series in it."""
    own = (m.first_id == user_id) | (m.second_id == user_id), m.status == Status.FINISHED
    rows = await session.rows(_PLAYED_AT.where(*own).limit(1), {"tournament": tournament_id})
    return rows[0].channel_id if rows else None


async def discard(session: Session, tournament_id: int) -> None:
    """If it is still a draft."""
    await session.change(delete(tournaments).where(c.id == tournament_id, c.stage == Stage.DRAFT))


async def erase(session: Session, user_id: int) -> None:
    """Their places stay, as part of the others' results, without their id, name and rating.

    Their matches with others who are erased are about to go, so those pairings take the results.
    """
    gone = select(e.number).where(
        e.tournament_id == p.tournament_id, e.user_id.in_((user_id, ERASED.id))
    )
    orphans = _PAIRINGS.where(
        m.id.is_not(None), p.first_entrant.in_(gone), p.second_entrant.in_(gone)
    )
    for entry in await session.rows(_entries(user_id)):
        for row in await session.rows(orphans, {"tournament": entry.id}):
            own = update(tournament_pairings).where(p.series_id == row.series_id)
            await session.change(own.values(result=str(pairing_from(row).result)))
    nobody = {"user_id": ERASED.id, "name": ERASED.name, "rating": 0, "role_id": None}
    await session.change(update(tournament_entrants).where(e.user_id == user_id).values(nobody))


async def needless_matches(session: Session, tournament_id: int) -> list[int]:
    """The series that are still being played, though a walkover or the cancelling settled them."""
    needless = _PAIRINGS.where(p.result.is_not(None), m.status == Status.LIVE)
    return [row.series_id for row in await session.rows(needless, {"tournament": tournament_id})]


async def withdrawn_from(session: Session, series_id: int) -> set[int]:
    """The people who have left the tournament that the series is in."""
    same = p.series_id == series_id, e.tournament_id == p.tournament_id
    gone = select(e.user_id).where(*same, e.withdrawn.is_not(None))
    return {row.user_id for row in await session.rows(gone)}


async def place(session: Session, tournament_id: int, message_id: int) -> None:
    await session.change(
        update(tournaments).where(c.id == tournament_id).values(message_id=message_id)
    )


def _title(row: AnyRow) -> Title:
    return Title(Human(row.user_id, row.winner), row.name, row.ended_at, row.id)


async def titles(session: Session, guild_id: int, user_id: int, game: str) -> list[Title]:
    """Newest first."""
    own = _TITLES.where(e.user_id == user_id, c.game == game)
    return [_title(row) for row in await session.rows(own, {"guild": guild_id})]


async def latest_champions(session: Session, guild_id: int) -> list[Title]:
    """Of the last tournament that anybody won, but for those who have been erased."""
    for latest in await session.rows(_TITLES.limit(1), {"guild": guild_id}):
        sharing = _TITLES.where(c.id == latest.id, e.user_id != ERASED.id)
        return [_title(row) for row in await session.rows(sharing, {"guild": guild_id})]
    return []


async def role_holders(session: Session, guild_id: int) -> set[tuple[int, int]]:
    """Each person whom the bot gave a champion's role, with that role."""
    given = select(e.user_id, e.role_id).where(e.guild_id == guild_id, e.role_id.is_not(None))
    return {(row.user_id, row.role_id) for row in await session.rows(given)}


async def roles_of(session: Session, user_id: int) -> Sequence[AnyRow]:
    """Each server in which the bot gave them a champion's role, with that role."""
    held = select(e.guild_id, e.role_id).where(e.user_id == user_id, e.role_id.is_not(None))
    return await session.rows(held)


async def give_role(session: Session, tournament_id: int, user_id: int, role_id: int) -> None:
    own = update(tournament_entrants).where(e.tournament_id == tournament_id, e.user_id == user_id)
    await session.change(own.values(role_id=role_id))


async def take_role(session: Session, user_id: int, role_id: int) -> None:
    own = update(tournament_entrants).where(e.user_id == user_id, e.role_id == role_id)
    await session.change(own.values(role_id=None))
