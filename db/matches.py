"""Loading, finding and saving matches."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, insert, or_, select, update

from bot.domain.clock import Clock
from bot.domain.errors import Outdated
from bot.domain.match import Kind, Match, Stakes, Status
from bot.domain.outcome import Outcome, Reason
from bot.domain.players import Computer, Human, Level, Player
from bot.games.rules import Seat
from db.schema import matches
from db.session import AnyRow, AnySelect, Session

c = matches.c
UNFINISHED = (Status.PENDING, Status.LIVE)

_LOAD = select(matches).where(c.id == bindparam("match_id"))
_LOAD_TO_CHANGE = _LOAD.with_for_update()
_INSERT = insert(matches)
_SAVE = update(matches).where(c.id == bindparam("match_id"), c.version == bindparam("seen"))
_PLACE = update(matches).where(c.id == bindparam("match_id"))


async def load(session: Session, match_id: int, to_change: bool = False) -> Match | None:
    rows = await session.rows(_LOAD_TO_CHANGE if to_change else _LOAD, {"match_id": match_id})
    return from_row(rows[0]) if rows else None


async def add(session: Session, match: Match, due: datetime | None) -> int:
    return await session.add(_INSERT, to_row(match) | {"due_at": due})


async def save(session: Session, before: Match, after: Match, due: datetime | None) -> None:
    """Writes only the columns that differ, which leaves most indexes alone."""
    old = to_row(before)
    changes = {name: value for name, value in to_row(after).items() if value != old[name]}
    key = {"match_id": before.id, "seen": before.version}
    if (await session.change(_SAVE, changes | key | {"due_at": due})).rowcount != 1:
        raise Outdated


async def place(session: Session, match_id: int, channel_id: int, message_id: int | None) -> None:
    where = {"match_id": match_id, "channel_id": channel_id, "message_id": message_id}
    await session.change(_PLACE, where)


async def remove(session: Session, match_id: int) -> None:
    await session.change(delete(matches).where(c.id == match_id))


def of_player(*statuses: Status, in_guild: bool = True) -> ColumnElement[bool]:
    """Takes the parameters ``user`` and, if ``in_guild``, ``guild``.

    It is spelt out for each seat, so that each half is read from that seat's index.
    """
    shared: list[ColumnElement[bool]] = [c.status.in_(statuses or list(Status))]
    if in_guild:
        shared.append(c.guild_id == bindparam("guild"))
    first, second = (
        select(c.id).where(seat == bindparam("user"), *shared) for seat in (c.first_id, c.second_id)
    )
    return c.id.in_(first.union_all(second))


_NEWEST_FIRST = select(matches).order_by(c.id.desc())
_UNFINISHED_HERE = _NEWEST_FIRST.where(of_player(*UNFINISHED))
_UNFINISHED_ANYWHERE = _NEWEST_FIRST.where(of_player(*UNFINISHED, in_guild=False))
_IN_GUILD = _NEWEST_FIRST.where(
    c.guild_id == bindparam("guild"), c.status.in_(UNFINISHED), c.kind != Kind.PUZZLE
).limit(bindparam("limit"))
_BETWEEN = select(matches).where(
    of_player(),
    or_(c.first_id == bindparam("other"), c.second_id == bindparam("other")),
    c.created_at >= bindparam("since"),
)
_DAILY = select(matches).where(
    of_player(), c.game == bindparam("game"), c.puzzle_day == bindparam("day")
)


async def find(session: Session, query: AnySelect, **parameters: Any) -> list[Match]:
    return [from_row(row) for row in await session.rows(query, parameters)]


async def unfinished(session: Session, user_id: int, guild_id: int | None = None) -> list[Match]:
    """A player's challenges, matches and puzzles, in one server or in all, newest first."""
    if guild_id is None:
        return await find(session, _UNFINISHED_ANYWHERE, user=user_id)
    return await find(session, _UNFINISHED_HERE, user=user_id, guild=guild_id)


async def unfinished_in_guild(session: Session, guild_id: int, limit: int) -> list[Match]:
    return await find(session, _IN_GUILD, guild=guild_id, limit=limit)


async def between(
    session: Session, guild_id: int, people: Sequence[Human], since: datetime
) -> list[Match]:
    """The challenges and matches that two people began since a moment."""
    one, other = (person.id for person in people)
    return await find(session, _BETWEEN, user=one, other=other, guild=guild_id, since=since)


async def daily_puzzle(
    session: Session, guild_id: int, user_id: int, game: str, day: date
) -> Match | None:
    found = await find(session, _DAILY, user=user_id, guild=guild_id, game=game, day=day)
    return found[0] if found else None


def _player(user_id: int | None, name: str | None) -> Player | None:
    if name is None:
        return None
    return Computer(Level(name)) if user_id is None else Human(user_id, name)


def _id_and_name(player: Player | None) -> tuple[int | None, str | None]:
    if isinstance(player, Human):
        return player.id, player.name
    return None, player.level.value if player else None


def _seat(stored: int | None) -> Seat | None:
    return None if stored is None else Seat(stored)


def from_row(found: AnyRow) -> Match:
    row = found._asdict()
    ratings = (row["first_before"], row["first_after"]), (row["second_before"], row["second_after"])
    return Match(
        **{name: row[name] for name in _PLAIN},
        id=row["id"],
        kind=Kind(row["kind"]),
        status=Status(row["status"]),
        players=(
            _player(row["first_id"], row["first_name"]),
            _player(row["second_id"], row["second_name"]),
        ),
        host=Seat(row["host"]),
        moves=tuple(row["moves"].split()),
        clock=row["clock"] and Clock(row["clock"]),
        stakes=Stakes(row["stakes"]),
        undo_by=_seat(row["undo_by"]),
        outcome=row["reason"] and Outcome(Reason(row["reason"]), _seat(row["winner"])),
        ratings=None if row["first_before"] is None else ratings,
        puzzle_level=row["puzzle_level"] and Level(row["puzzle_level"]),
        slips=tuple(map(int, row["slips"].split())),
    )


def to_row(match: Match) -> dict[str, Any]:
    row = {name: getattr(match, name) for name in _PLAIN}
    row["first_id"], row["first_name"] = _id_and_name(match.players[0])
    row["second_id"], row["second_name"] = _id_and_name(match.players[1])
    first, second = match.ratings or ((None, None), (None, None))
    row["first_before"], row["first_after"] = first
    row["second_before"], row["second_after"] = second
    winner = match.outcome.winner if match.outcome else None
    return row | {
        "game": match.game,
        "kind": match.kind.value,
        "status": match.status.value,
        "host": int(match.host),
        "moves": " ".join(match.moves),
        "clock": match.clock and match.clock.value,
        "stakes": match.stakes.value,
        "undo_by": None if match.undo_by is None else int(match.undo_by),
        "reason": match.outcome and match.outcome.reason.value,
        "winner": None if winner is None else int(winner),
        "puzzle_level": match.puzzle_level and match.puzzle_level.value,
        "slips": " ".join(map(str, match.slips)),
    }


# Stored just as ``Match`` holds them.
_PLAIN = (
    *("guild_id", "channel_id", "message_id", "variant", "by_lot", "first_mark", "preset"),
    *("assisted", "deadline", "reminded", "season", "rematch_id", "puzzle_day", "version"),
    *("created_at", "changed_at", "puzzle_late"),
)
