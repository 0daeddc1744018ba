"""A whole server's finished matches and leaderboards, as its managers need them."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Text, bindparam, cast, func, or_, select, tuple_, update

from bot.features.matches.match import Match, Stakes, Status
from bot.features.matches.store import PAGE, PUBLIC, find, of_player, page_after
from bot.features.ratings.skills import Pair, Skills
from bot.features.ratings.store import LISTED, Key
from bot.games.players import Human
from db.schema import matches, standings
from db.session import AnyRow, Session

c, s = matches.c, standings.c
_FIGURES = "first_before", "second_before", "first_after", "second_after"
_RATED = select(c.changed_at, c.id, c.first_id, c.second_id, c.result, c.edge, c.skills)
_RERATE = update(matches).where(c.id == bindparam("match_id"))
_PLAYED_RATED = c.stakes == Stakes.RATED, c.moves != ""


def _finished(guild_id: int) -> tuple[ColumnElement[bool], ...]:
    return c.guild_id == guild_id, c.status == Status.FINISHED


async def match_page(guild_id: int, last: AnyRow | None, session: Session) -> Sequence[AnyRow]:
    return await page_after(session, last, *_finished(guild_id), PUBLIC)


async def standing_page(guild_id: int, last: AnyRow | None, session: Session) -> Sequence[AnyRow]:
    order = s.game, s.board, s.season, s.user_id
    query = select(standings).where(s.guild_id == guild_id, LISTED)
    if last:
        query = query.where(tuple_(*order) > (last.game, last.board, last.season, last.user_id))
    return await session.rows(query.order_by(*order).limit(PAGE))


async def rated_after(session: Session, key: Key, place: tuple[datetime, int]) -> Sequence[AnyRow]:
    """A page of a table's results, in the order in which they counted: by their time and id."""
    on_table = c.guild_id == key.guild_id, c.game == key.game, c.season == key.season
    query = _RATED.where(*on_table, c.skills.is_not(None), tuple_(c.changed_at, c.id) > place)
    return await session.rows(query.order_by(c.changed_at, c.id).limit(PAGE))


async def rerate(session: Session, results: Mapping[int, tuple[Skills, Pair | None]]) -> None:
    """Takes, by their matches' ids, the ratings before and after. A void one has none after."""
    each = []
    for match_id, (skills, after) in results.items():
        shown = [rating.score for rating in (*skills.before, *after)] if after else [None] * 4
        figures = dict(zip(_FIGURES, shown, strict=True))
        each.append({"match_id": match_id, "skills": str(skills), **figures})
    await session.change_each(_RERATE, each)


async def drop_skills(session: Session, match_id: int) -> None:
    await session.change(_RERATE, {"match_id": match_id, "skills": None})


async def latest_rated_of(session: Session, guild_id: int, user_id: int, limit: int) -> list[Match]:
    query = select(matches).where(of_player(Status.FINISHED), *_PLAYED_RATED)
    query = query.order_by(c.id.desc()).limit(limit)
    return await find(session, query, guild=guild_id, user=user_id)


async def latest_rated_without(
    session: Session, guild_id: int, user_id: int, game: str, limit: int
) -> list[Match]:
    others = c.game == game, c.first_id != user_id, c.second_id != user_id
    query = select(matches).where(*_finished(guild_id), *others, *_PLAYED_RATED)
    return await find(session, query.order_by(c.id.desc()).limit(limit))


async def rated_results_of(
    session: Session, guild_id: int, user_id: int
) -> list[tuple[tuple[Human, Human], str, int]]:
    """The players by seat, the result and how often it came about; the latest first."""
    pairing = c.first_id, c.first_name, c.second_id, c.second_name, c.result
    query = (
        select(*pairing, func.count().label("times"))
        .where(of_player(Status.FINISHED), c.first_after.is_not(None))
        .group_by(*pairing)
        .order_by(func.max(c.id).desc())
    )
    return [
        ((Human(r.first_id, r.first_name), Human(r.second_id, r.second_name)), r.result, r.times)
        for r in await session.rows(query, {"guild": guild_id, "user": user_id})
    ]


async def search_results(session: Session, guild_id: int, typed: str, limit: int) -> list[Match]:
    """Those that every typed word fits: the one with that very number, and then the latest."""
    words = [word.removeprefix("#") for word in typed.split()]
    query = select(matches).where(*_finished(guild_id), PUBLIC)
    query = query.where(c.result.is_not(None)).order_by(c.id.desc()).limit(limit)
    numbers = [int(word) for word in words if re.fullmatch("[0-9]{1,15}", word)]
    numbered = or_(c.id.in_(numbers), c.other_leg_id.in_(numbers))
    exact = await find(session, query.where(numbered)) if numbers else []
    fitting = await find(session, query.where(*map(_fits, words)))
    return list({match.id: match for match in exact + fitting}.values())[:limit]


def _fits(word: str) -> ColumnElement[bool]:
    spellings = {word, word.lower(), word.upper(), word.title()}  # SQLite folds only ASCII.
    names = c.first_name, c.second_name
    return or_(
        c.game == word.lower(),
        cast(c.id, Text).startswith(word, autoescape=True),
        *(name.icontains(s, autoescape=True) for name in names for s in sorted(spellings)),
    )
