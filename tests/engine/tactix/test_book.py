import shutil
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from bot.cli.book import command
from bot.engine import books
from bot.engine.books import FOLDER, read_book
from bot.engine.solvers import Solvers
from bot.engine.tactix import build
from bot.engine.tactix.book import BOOKED, LOADED_SIZE, Book, book_path
from bot.engine.tactix.table import Table
from bot.games.analysis import Value
from bot.games.grid import cells_of, chips_of, runs
from bot.games.players import Level
from bot.games.taking import Last, RuleSet, Taking
from tests.engine.tactix.oracle import FULL, name, some_chips, tactix

LOST_SUBSETS = {
    "classic-wins": 5_414_778_472,
    "classic-loses": 5_166_659_293,
    "game-1-wins": 6_843_846_120,
    "game-1-loses": 6_638_330_477,
}


@pytest.fixture(scope="module", params=BOOKED, ids=name)
def booked(request):
    return request.param, Book.read(FOLDER, request.param)


def test_the_build_counted_the_known_lost_positions_and_the_second_player_wins(booked):
    taking, book = booked
    assert book.lost_subsets == LOST_SUBSETS[name(taking)]
    assert book.lost(FULL)


def test_a_sample_of_the_book_agrees_with_a_live_table(booked):
    taking, book = booked
    chips = some_chips(29, Random(name(taking)))
    table, cells = Table(taking, chips), cells_of(chips)
    sample = [chips, *(chips ^ chips_of({a, b}) for a in cells for b in cells if a <= b)]
    live = table.lost(table.index(sample)).tolist()
    assert [book.lost(position) for position in sample] == live
    assert set(live) == {True, False}


def test_a_booked_position_is_lost_exactly_when_no_move_leads_to_a_lost_one(booked):
    taking, book = booked
    rng, most, seen = Random(9), taking.most(None, 6), set()
    for _ in range(60):
        chips = some_chips(rng.randint(27 + most, 36), rng)
        moves = [run for run in runs(chips) if run.length <= most]
        assert book.lost(chips) == (not any(book.lost(chips ^ run.chips) for run in moves))
        seen.add(book.lost(chips))
    assert seen == {True, False}
    assert book.lost(some_chips(26, rng)) is None


def test_the_books_fit_the_room_kept_for_them_on_disk_and_in_memory():
    paths = [book_path(FOLDER, taking) for taking in BOOKED]
    assert sum(path.stat().st_size for path in paths) <= 6_500_000
    assert sum(len(read_book(path)) for path in paths) <= LOADED_SIZE


@pytest.mark.parametrize("content", [None, b"NTTBOOK\n and then rubbish"])
def test_a_missing_or_damaged_book_gives_one_warning_and_inexact_play(
    tmp_path, monkeypatch, caplog, content
):
    rules = tactix("6x6", Taking(RuleSet.GAME_1, Last.LOSES))
    if content:
        book_path(tmp_path, rules.taking).write_bytes(content)
    monkeypatch.setattr(books, "FOLDER", tmp_path)
    solver, start = Solvers(256).solver(rules), rules.start()
    assert solver.solve(start).value is Value.UNKNOWN
    assert solver.choose(start, Level.HARD, Random(0)) in rules.moves(start)
    assert [record.levelname for record in caplog.records] == ["WARNING"]
    assert "tactix-game-1-loses.book" in caplog.text


class PretendTable:
    """In place of the 8 GiB table: calls a position lost if it has as many chips in the corners
    as in the centre, which is true of its turns and reflections alike."""

    CORNERS, CENTRE = 1 | 1 << 5 | 1 << 30 | 1 << 35, 3 << 14 | 3 << 20

    def __init__(self, taking, chips, report):
        report(1, 2)

    def index(self, subsets):
        return subsets

    def lost(self, chips):
        return np.bitwise_count(chips & self.CORNERS) == np.bitwise_count(chips & self.CENTRE)

    def count_lost(self):
        return 1234


def test_the_command_builds_only_the_books_that_the_work_folder_lacks(tmp_path, monkeypatch):
    work, out = tmp_path / "work", tmp_path / "out"
    work.mkdir()
    *done, lacking = BOOKED
    for taking in done:
        shutil.copy(book_path(FOLDER, taking), work)
    monkeypatch.setattr(build, "Table", PretendTable)

    result = CliRunner().invoke(command, ["tactix", "--out", str(out), "--work", str(work)])

    assert result.exit_code == 0, result.output
    assert "5,414,778,472" in result.output
    assert "1,234" in result.output
    for taking in done:
        assert book_path(out, taking).read_bytes() == book_path(FOLDER, taking).read_bytes()
    book, rng, table = Book.read(out, lacking), Random(10), PretendTable(lacking, FULL, max)
    for count in list(range(27, 37)) * 30:
        chips = some_chips(count, rng)
        assert book.lost(chips) == table.lost(chips)


def test_the_command_says_when_it_cannot_write(tmp_path):
    (tmp_path / "file").touch()
    arguments = ["tactix", "--out", str(tmp_path / "file" / "books"), "--work", str(tmp_path)]
    result = CliRunner().invoke(command, arguments)
    assert result.exit_code == 1
    assert "Cannot write the books" in result.output
