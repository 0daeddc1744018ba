"""A server's finished matches as JSON Lines, and its leaderboards as CSV."""

import csv
import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from io import StringIO
from typing import Any, NamedTuple

from bot.engine.executor import Lane
from bot.features.matches.match import Match
from bot.features.matches.rows import RESULTS, from_row
from bot.features.moderation import store
from bot.features.privacy.files import File, Layout, Records, each_page, fitted
from bot.features.ratings import store as standings
from bot.features.ratings.ranking import Ranking
from bot.features.ratings.standings import ENTRIES
from bot.games.players import ERASED, Computer, Crowd, Player
from bot.games.rules import Seat
from bot.services import Service, Services
from db.session import AnyRow

_PLACE = "game", "table", "season", "rank"
_NOT_READ_AS_TEXT = re.compile(
    r"[\W\d]|(true|false)\s*$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.I
)
"""How a formula, a number, a truth value or a date can begin."""


class ExportService(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._ranking = services[Ranking]

    async def export(self, guild_id: int, limit: int) -> list[File]:
        """In files of at most ``limit`` bytes. A server with no finished match has no file of
        them."""
        work = partial(self._export, guild_id, limit)
        return await self._executor.run_steps(Lane.SHALLOW, work, ("server", guild_id, limit))

    async def _export(self, guild_id: int, limit: int) -> list[File]:
        await self._ranking.refresh(guild_id)
        executor, lines, tables = self._executor, Records(), _Leaderboards()
        read = partial(each_page, self._database, executor)
        await read(partial(store.match_page, guild_id), lambda rows: lines.add(map(_line, rows)))
        await read(partial(store.standing_page, guild_id), tables.take)

        def write() -> list[File]:
            played = fitted("matches.jsonl", lines, Layout(), limit) if lines.count else []
            # Excel reads UTF-8 only after its mark.
            heading = Layout(BOM_UTF8 + _csv((*_PLACE, "name", "user", *tables.figures)))
            return played + fitted("standings.csv", tables.ranked(), heading, limit)

        return await executor.run(Lane.SHALLOW, write)


class _Listed(NamedTuple):
    score: int
    user_id: int
    cells: bytes
    """Those after the rank."""


class _Leaderboards:
    """Takes one leaderboard's rows after another's, and holds only the last one uncompressed."""

    def __init__(self) -> None:
        self.figures = list(dict.fromkeys(n for kind in ENTRIES.values() for n in kind().figures()))
        self._records = Records()
        self._key: standings.Key | None = None
        self._listed: list[_Listed] = []

    def take(self, rows: Sequence[AnyRow]) -> None:
        for row in rows:
            key, name, entry = standings.from_row(row)
            if key != self._key:
                self.ranked()
                self._key = key
            # As a number, the id would lose its last digits.
            who = _as_text(name), _as_text(str(row.user_id))
            cells = _csv((*who, *map(entry.figures().get, self.figures)))
            self._listed.append(_Listed(row.score, row.user_id, cells))

    def ranked(self) -> Records:
        """Call it only at the end of a leaderboard."""
        if self._key:
            self._records.add(_ranked(self._key, self._listed))
            self._key, self._listed = None, []
        return self._records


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
        "kind": match.kind.name,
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


def _ranked(key: standings.Key, listed: Iterable[_Listed]) -> Iterator[bytes]:
    ranks: dict[int, int] = {}
    for place, row in enumerate(sorted(listed, reverse=True), 1):
        rank = ranks.setdefault(row.score, place)
        yield _csv((key.game, key.board, key.season or None, rank), end=",") + row.cells


def _as_text(typed: str) -> str:
    # Where lists are split at semicolons, a spreadsheet would begin a new cell after one.
    typed = re.sub(r"(?<=;)(?=[\s\"]*[=+@-])", "'", typed)
    return f"'{typed}" if _NOT_READ_AS_TEXT.match(typed) else typed


def _csv(cells: Iterable[object], end: str = "\r\n") -> bytes:
    text = StringIO()
    csv.writer(text, lineterminator=end).writerow(cells)
    return text.getvalue().encode()
