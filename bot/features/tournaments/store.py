"""Loading, finding and saving tournaments. Whoever changes one holds its server's lock."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import compress
from typing import Any

from sqlalchemy import Select, Table, bindparam, delete, insert, or_, select, update

from bot.features.matches.errors import Outdated
from bot.features.matches.match import Match, Status
from bot.features.tournaments.rows import (
    Row,
    entrant_rows,
    from_rows,
    own_row,
    pairing_from,
    pairing_rows,
)
from bot.features.tournaments.rules import Exit, PairingKey, Result, Stage
from bot.features.tournaments.rules.event import Event, Title
from bot.features.tournaments.rules.news import News
from bot.features.tournaments.rules.series_results import movers, result_of
from bot.games.players import ERASED, Human
from db.schema import matches, tournament_entrants, tournament_pairings, tournaments
from db.session import AnyRow, Session
from db.shards import Shard, on_shard

c, e, p = tournaments.c, tournament_entrants.c, tournament_pairings.c
_UNFINISHED = c.stage.in_((Stage.OPEN, Stage.RUNNING))
_OF_SERIES = select(tournament_pairings).where(p.series_id.in_(bindparam("series", expanding=True)))
_TITLES = (
    select(e.user_id, e.name.label("winner"), c.game, c.name, c.ended_at, c.id)
    .join_from(tournament_entrants, tournaments, e.tournament_id == c.id)
    .where(e.guild_id == bindparam("guild"), e.place == 1)
    .order_by(c.ended_at.desc(), c.id.desc(), e.number)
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
    after = replace(after.placed(), version=before.version + 1)
    if before.stage is Stage.FINISHED and after.places != before.places:
        after = replace(after, news=News.CORRECTED)
    news = {"news": after.news.value} if after.news and after.news is not before.news else {}
    unchanged = update(tournaments).where(c.id == before.id, c.version == before.version)
    if (await session.change(unchanged, own_row(after) | news | {"due_at": now})).rowcount != 1:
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
    query = select(tournaments).where(c.guild_id == guild_id, c.stage != Stage.DRAFT)
    rows = await session.rows(query.order_by(_UNFINISHED.desc(), c.id.desc()).limit(limit))
    return [from_rows(row) for row in rows]


async def entered(session: Session, guild_id: int, user_id: int) -> set[int]:
    """The unfinished tournaments that this person has joined, and is not withdrawn from."""
    own = _entries(user_id).where(c.guild_id == guild_id, _UNFINISHED, e.withdrawn.is_(None))
    return {row.id for row in await session.rows(own)}


def _entries(user_id: int) -> Select[Any]:
    own = select(c.guild_id, c.id, e.number).where(c.id == e.tournament_id, e.user_id == user_id)
    return own.order_by(c.guild_id, c.id)


async def round_of(session: Session, series_id: int) -> tuple[Event, PairingKey] | None:
    """The tournament, without its entrants and pairings, and where in it a series is."""
    for pairing in await session.rows(_OF_SERIES, {"series": [series_id]}):
        (row,) = await session.rows(select(tournaments).where(c.id == pairing.tournament_id))
        return from_rows(row), pairing_from(pairing).key
    return None


async def record(session: Session, finished: Sequence[Match], now: datetime) -> None:
    """Who moved, and the results. Most matches are in no tournament, and cost one lookup."""
    by_series = {match.series_id: match for match in finished}
    for row in await session.rows(_OF_SERIES, {"series": sorted(by_series)}):
        match, pairing = by_series[row.series_id], pairing_from(row)
        moved = update(tournament_entrants).where(
            e.tournament_id == row.tournament_id,
            e.number.in_(list(compress(pairing.entrants, movers(match)))),
        )
        await session.change(moved.values(moved=True))
        if result := result_of(match):
            settled = update(tournament_pairings).where(p.series_id == row.series_id)
            await session.change(settled.values(result=str(pairing.ended(result).result)))
        own = update(tournaments).where(c.id == row.tournament_id)
        await session.change(own.values(version=c.version + 1, due_at=now))


async def void(session: Session, series_id: int, now: datetime) -> None:
    """Takes a series' result out of its tournament, if it is in one."""
    for row in await session.rows(_OF_SERIES, {"series": [series_id]}):
        if event := await load(session, row.tournament_id):
            voided = event.tournament.record(pairing_from(row).key, Result.VOID)
            await save(session, event, replace(event, tournament=voided), now)


async def remove_player(session: Session, guild_id: int, user_id: int, now: datetime) -> None:
    """Withdraws someone from a server's unfinished tournaments, in which they then rank last."""
    await session.lock(guild_id)
    for row in await session.rows(_entries(user_id).where(c.guild_id == guild_id, _UNFINISHED)):
        if (event := await load(session, row.id)) and (entrant := event.entrant(Human(user_id))):
            await save(session, event, event.without(entrant, Exit.REMOVED), now)


async def mark_banned(
    session: Session, guild_id: int, user_id: int, banned: bool, now: datetime
) -> None:
    """Takes away someone's places in a server's finished tournaments, or gives them back."""
    finished = _entries(user_id).where(c.guild_id == guild_id, c.stage == Stage.FINISHED)
    for row in await session.rows(finished):
        if event := await load(session, row.id):
            marked = event.tournament.with_ban(row.number, banned)
            await save(session, event, replace(event, tournament=marked), now)


async def discard(session: Session, event_id: int) -> None:
    """If it is still a draft."""
    await session.change(delete(tournaments).where(c.id == event_id, c.stage == Stage.DRAFT))


async def erase(session: Session, user_id: int, now: datetime) -> None:
    """Their places stay, as part of the others' results, without their id, name and rating."""
    entries = await session.rows(_entries(user_id).where(_UNFINISHED))
    for guild_id in sorted({row.guild_id for row in entries}):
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


async def told(session: Session, event: Event) -> None:
    """Newer news stays, and so does a correction that may itself have been corrected."""
    current = or_(c.stage != Stage.FINISHED, c.version == event.version)
    same = update(tournaments).where(c.id == event.id, c.news == event.news, current)
    await session.change(same.values(news=None))


def _title(row: AnyRow) -> Title:
    return Title(Human(row.user_id, row.winner), row.game, row.name, row.ended_at, row.id)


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


async def give_role(session: Session, event_id: int, user_id: int, role_id: int) -> None:
    own = update(tournament_entrants).where(e.tournament_id == event_id, e.user_id == user_id)
    await session.change(own.values(role_id=role_id))


async def take_role(session: Session, user_id: int, role_id: int) -> None:
    own = update(tournament_entrants).where(e.user_id == user_id, e.role_id == role_id)
    await session.change(own.values(role_id=None))
