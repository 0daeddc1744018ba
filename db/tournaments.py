"""Loading, finding and saving tournaments. Whoever changes one holds its server's lock."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime

from sqlalchemy import Table, bindparam, delete, insert, or_, select, update

from bot.domain.errors import Outdated
from bot.domain.guild import Shard
from bot.domain.match import Status
from bot.domain.players import ERASED, Human
from bot.domain.tournaments import Exit, Result, Stage
from bot.domain.tournaments.event import Event, Title
from db.schema import matches, on_shard, tournament_entrants, tournament_pairings, tournaments
from db.session import Session
from db.tournament_rows import Row, entrant_rows, from_rows, own_row, pairing_rows

c, e, p = tournaments.c, tournament_entrants.c, tournament_pairings.c
_UNFINISHED = c.stage.in_((Stage.OPEN, Stage.RUNNING))
_UNDECIDED = select(p.tournament_id, p.series_id).where(
    p.series_id.in_(bindparam("series", expanding=True)), p.result.is_(None)
)
_OF_SERIES = select(p.tournament_id, p.round).where(p.series_id == bindparam("series"))
_TITLES = (
    select(e.user_id, e.name.label("winner"), c.game, c.name, c.ended_at)
    .join_from(tournament_entrants, tournaments, e.tournament_id == c.id)
    .where(e.guild_id == bindparam("guild"), e.place == 1)
    .order_by(c.ended_at.desc())
)


async def load(session: Session, event_id: int) -> Event | None:
    """Read in this order, a change made meanwhile leaves it whole, with a version that is old."""
    rows = await session.rows(select(tournaments).where(c.id == event_id))
    if not rows:
        return None
    pairings = select(tournament_pairings).where(p.tournament_id == event_id)
    paired = await session.rows(pairings.order_by(p.round, p.board, p.replay))
    entrants = select(tournament_entrants).where(e.tournament_id == event_id)
    return from_rows(rows[0], await session.rows(entrants.order_by(e.number)), paired)


async def add(session: Session, event: Event, due: datetime) -> Event:
    added = await session.add(insert(tournaments), own_row(event) | {"due_at": due})
    return replace(event, id=added)


async def save(session: Session, before: Event, after: Event, now: datetime) -> Event:
    """Raises ``Outdated`` unless ``before`` is what is stored. Any change makes it due."""
    after = replace(after, version=before.version + 1)
    unchanged = update(tournaments).where(c.id == before.id, c.version == before.version)
    if (await session.change(unchanged, own_row(after) | {"due_at": now})).rowcount != 1:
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
    """Only the rows that differ."""
    for key in sorted(key for key in {*old, *new} if old.get(key) != new.get(key)):
        values = dict(zip(table.primary_key.columns, key, strict=True))
        found = [column == value for column, value in values.items()]
        if key not in old:
            await session.change(insert(table), new[key] | {k.name: v for k, v in values.items()})
        elif key in new:
            await session.change(update(table).where(*found), new[key])
        else:
            await session.change(delete(table).where(*found))


async def listed(session: Session, guild_id: int, limit: int) -> list[Event]:
    """The unfinished first, then the newest; without their entrants and pairings."""
    query = select(tournaments).where(c.guild_id == guild_id)
    rows = await session.rows(query.order_by(_UNFINISHED.desc(), c.id.desc()).limit(limit))
    return [from_rows(row) for row in rows]


async def entered(session: Session, user_id: int) -> list[tuple[int, int]]:
    """The server and the id of each unfinished tournament that has a place for this person."""
    query = select(c.guild_id, c.id).where(c.id == e.tournament_id, e.user_id == user_id)
    rows = await session.rows(query.where(_UNFINISHED).order_by(c.guild_id, c.id))
    return [(row.guild_id, row.id) for row in rows]


async def round_of(session: Session, series_id: int) -> tuple[Event, int] | None:
    """The tournament, without its entrants and pairings, and the round in which a series is."""
    for pairing in await session.rows(_OF_SERIES, {"series": series_id}):
        (row,) = await session.rows(select(tournaments).where(c.id == pairing.tournament_id))
        return from_rows(row), pairing.round
    return None


async def record(session: Session, results: Mapping[int, Result], now: datetime) -> None:
    """By series. The first result stands. Most series are in no tournament, and cost one lookup."""
    for row in await session.rows(_UNDECIDED, {"series": sorted(results)}):
        pairing = update(tournament_pairings).where(p.series_id == row.series_id)
        await session.change(pairing.values(result=results[row.series_id].value))
        own = update(tournaments).where(c.id == row.tournament_id)
        await session.change(own.values(version=c.version + 1, due_at=now))


async def void(session: Session, series_id: int, now: datetime) -> None:
    """Takes a series' result out of its tournament, if it is in one."""
    for row in await session.rows(_OF_SERIES, {"series": series_id}):
        if event := await load(session, row.tournament_id):
            key = next(key for key, series in event.series.items() if series == series_id)
            voided = event.tournament.record(key, Result.VOID)
            await save(session, event, replace(event, tournament=voided), now)


async def remove_player(session: Session, guild_id: int, user_id: int, now: datetime) -> None:
    """Withdraws someone from a server's unfinished tournaments, in which they then rank last."""
    await session.lock(guild_id)
    for held_in, event_id in await entered(session, user_id):
        event = await load(session, event_id) if held_in == guild_id else None
        if event and (entrant := event.entrant(Human(user_id))):
            await save(session, event, event.without(entrant, Exit.REMOVED), now)


async def erase(session: Session, user_id: int, now: datetime) -> None:
    """Their places stay, as part of the others' results, without their id, name and rating."""
    for guild_id in sorted({guild_id for guild_id, _ in await entered(session, user_id)}):
        await remove_player(session, guild_id, user_id, now)
    nobody = {"user_id": ERASED.id, "name": ERASED.name, "rating": 0, "role_id": None}
    await session.change(update(tournament_entrants).where(e.user_id == user_id).values(nobody))


async def needless_boards(session: Session, event: Event) -> list[int]:
    """The live matches of pairings that have a result."""
    m = matches.c
    settled = select(p.series_id).where(p.tournament_id == event.id, p.result.is_not(None))
    live = select(m.id).where(m.guild_id == event.guild_id, m.status == Status.LIVE)
    found = live.where(or_(m.id.in_(settled), m.other_leg_id.in_(settled))).order_by(m.id)
    return [row.id for row in await session.rows(found)]


async def due(
    session: Session, shard: Shard, now: datetime, limit: int, but: Collection[int] = ()
) -> list[int]:
    """``but`` holds the servers to leave out."""
    query = select(c.id).where(c.due_at <= now, on_shard(tournaments, shard))
    if but:
        query = query.where(c.guild_id.not_in(sorted(but)))
    return [row.id for row in await session.rows(query.order_by(c.due_at).limit(limit))]


async def rest(session: Session, event: Event, until: datetime | None) -> None:
    """It stays due if it has changed since it was loaded."""
    unchanged = update(tournaments).where(c.id == event.id, c.version == event.version)
    await session.change(unchanged.values(due_at=until))


async def place(session: Session, event_id: int, message_id: int | None) -> None:
    await session.change(update(tournaments).where(c.id == event_id).values(message_id=message_id))


async def claim_podium(session: Session, event_id: int) -> bool:
    claim = update(tournaments).where(c.id == event_id, ~c.podium_pinged)
    return (await session.change(claim.values(podium_pinged=True))).rowcount == 1


async def podium_posted(session: Session, event_id: int) -> None:
    await session.change(update(tournaments).where(c.id == event_id).values(podium_posted=True))


async def titles(session: Session, guild_id: int, user_id: int, game: str) -> list[Title]:
    """Newest first."""
    own = _TITLES.where(e.user_id == user_id, c.game == game)
    rows = await session.rows(own, {"guild": guild_id})
    return [Title(Human(r.user_id, r.winner), r.game, r.name, r.ended_at) for r in rows]


async def latest_champion(session: Session, guild_id: int) -> Title | None:
    """``None`` too if that person has been erased."""
    for r in await session.rows(_TITLES.limit(1), {"guild": guild_id}):
        if r.user_id != ERASED.id:
            return Title(Human(r.user_id, r.winner), r.game, r.name, r.ended_at)
    return None


async def role_holders(session: Session, guild_id: int) -> set[tuple[int, int]]:
    """Each person whom the bot gave a champion's role, with that role."""
    given = select(e.user_id, e.role_id).where(e.guild_id == guild_id, e.role_id.is_not(None))
    return {(row.user_id, row.role_id) for row in await session.rows(given)}


async def give_role(session: Session, event_id: int, user_id: int, role_id: int) -> None:
    own = update(tournament_entrants).where(e.tournament_id == event_id, e.user_id == user_id)
    await session.change(own.values(role_id=role_id))


async def take_role(session: Session, user_id: int, role_id: int) -> None:
    own = update(tournament_entrants).where(e.user_id == user_id, e.role_id == role_id)
    await session.change(own.values(role_id=None))
