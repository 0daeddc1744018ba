"""A server's finished matches as JSON Lines, and its leaderboards as CSV."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from io import StringIO
from itertools import groupby
from typing import Any, NamedTuple

from bot.domain.match import Match
from bot.domain.players import ERASED, Computer, Crowd, Human, Level, Player
from bot.domain.standings import ComputerResults, Entry, Rating, Record, Streak
from bot.engine.executor import Executor, Lane
from bot.games.rules import Seat
from bot.services.files import File, fitted, read_in_pages
from db import archive, standings
from db.database import Database
from db.match_rows import RESULTS, from_row
from db.session import AnyRow

_COLUMNS = (
    *("game", "table", "season", "rank", "name", "user", "rating", *Record._fields),
    *(f"{level}_{result}" for level in Level for result in Record._fields),
    *("solved", "best_streak"),
)
_NOT_READ_AS_TEXT = re.compile(
    r"[\W\d]|(true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.I
)
"""How a formula, a number, a truth value or a date can begin."""


class _Listed(NamedTuple):
    key: standings.Key
    player: Human
    entry: Entry


class ExportService:
    def __init__(self, database: Database, executor: Executor) -> None:
        self._database = database
        self._executor = executor

    async def export(self, guild_id: int, limit: int) -> list[File]:
        """In files of at most ``limit`` bytes. A server with no finished match has no file of
        them."""
        database, executor = self._database, self._executor
        lines = await read_in_pages(
            database, executor, partial(archive.match_page, guild_id), _line
        )
        listed = await read_in_pages(
            database, executor, partial(archive.standing_page, guild_id), _listed
        )

        def write() -> list[File]:
            played = fitted("matches.jsonl", lines, b"".join, limit) if lines else []
            return played + fitted("standings.csv", list(_ranked(listed)), _csv, limit)

        return await executor.run(Lane.SHALLOW, write)


def _line(row: AnyRow) -> bytes:
    match = from_row(row)
    outcome, result = match.outcome, match.result
    assert outcome is not None
    record = {
        "id": match.id,
        "game": match.game,
        "variant": match.variant,
        "moves": match.moves,
        **({"rolls": match.rolls[: len(match.moves)]} if match.rules.dice else {}),
        "preset": match.preset,
        "kind": match.kind,
        **{seat.name.lower(): _player(match, seat, match.player(seat)) for seat in Seat},
        "reason": outcome.reason,
        "winner": RESULTS[outcome.winner] if outcome.reason.decides else None,
        "series": match.series_id,
        "leg": match.leg and match.leg.number,
        "result": RESULTS[result.winner] if result and match.contested else None,
        "rated": match.rated,
        "edge": match.edge,
        "assisted": match.assisted,
        "clock": match.clock,
        "season": match.season,
        "created": match.created_at.isoformat(),
        "finished": match.changed_at.isoformat(),
    }
    return f"{json.dumps(record)}\n".encode()


def _player(match: Match, seat: Seat, player: Player) -> dict[str, Any]:
    if isinstance(player, Computer):
        return {"computer": player.level}
    if isinstance(player, Crowd):
        return {"crowd": True}
    known = player != ERASED
    return {
        "user": str(player.id) if known else None,
        "name": player.name if known else None,
        "rating": match.ratings and match.ratings[seat],
    }


def _listed(row: AnyRow) -> _Listed:
    key, name, entry = standings.from_row(row)
    return _Listed(key, Human(row.user_id, name), entry)


def _ranked(listed: Sequence[_Listed]) -> Iterator[dict[str, Any]]:
    for key, table in groupby(listed, lambda row: row.key):
        ranks: dict[int, int] = {}
        for place, (_, player, entry) in enumerate(sorted(table, key=_best_first), 1):
            yield {
                "game": key.game,
                "table": key.board,
                "season": key.season or None,
                "rank": ranks.setdefault(entry.score, place),
                "name": _as_text(player.name),
                "user": _as_text(str(player.id)),  # As a number it would lose its last digits.
                **_figures(entry),
            }


def _best_first(row: _Listed) -> tuple[int, int]:
    return -row.entry.score, -row.player.id


def _figures(entry: Entry) -> dict[str, int]:
    match entry:
        case Rating():
            return {"rating": entry.score, **entry.record._asdict()}
        case ComputerResults():
            records = ((level, entry.against(level)._asdict()) for level in Level)
            return {f"{level}_{k}": n for level, record in records for k, n in record.items()}
        case Streak():
            return {"solved": entry.solved, "best_streak": entry.best}


def _as_text(typed: str) -> str:
    # Where lists are split at semicolons, a spreadsheet would begin a new cell after one.
    typed = re.sub(r"(?<=;)(?=[\s\"]*[=+@-])", "'", typed)
    return f"'{typed}" if _NOT_READ_AS_TEXT.match(typed) else typed


def _csv(rows: Sequence[dict[str, Any]]) -> bytes:
    text = StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after its mark.
