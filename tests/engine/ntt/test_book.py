from collections import Counter
from random import Random

import pytest

from bot.engine import books
from bot.engine.books import FOLDER
from bot.engine.ntt import build
from bot.engine.ntt.boards import NO_MOVE, canonical, distinct_children, placed, placements
from bot.engine.ntt.boards import after as board_after
from bot.engine.ntt.book import EMPTY, FILE_NAME, Book
from bot.engine.ntt.deepening import Goal
from bot.engine.ntt.search import Search, new_table
from bot.engine.solvers import Solvers
from bot.games.analysis import Value
from bot.games.ntt import NttPosition
from bot.games.players import Level
from bot.games.rules import Seat
from bot.text import ENGLISH
from tests.engine.ntt.oracle import LARGE, after, positions, reference

SHIPPED = FOLDER / FILE_NAME
REFUTATIONS = {
    "a1=1 c1=16": """
        d1=2 b1=2 a4=6 c3=12 b2=2 a2=2 a4=4 a3=2 d4=6 a3=2 a3=10 d4=2 d4=2 b2=4 d1=4 b1=4 a3=14 c3=8
        b2=4 a2=4 a2=12 a3=4 b2=12 a3=4 a3=8 d4=4 d4=4 b2=6 d1=6 b1=6 a4=12 d4=10 a2=6 a2=6 a2=14
        d3=6 b2=14 a3=6 a2=10 a4=6 a4=6 b2=12 d1=8 b1=8 a3=14 d4=10 a2=8 b2=8 a2=14 d3=8 b2=10 a3=8
        a2=14 d4=8 a4=8 b2=10 d1=10 b1=10 a3=12 d4=14 a2=10 a2=10 a2=12 a3=10 b2=12 a3=10 a2=14
        d4=10 a4=10 b2=14 d1=12 b1=12 b2=12 a2=12 a2=12 b2=12 d3=12 d3=12 a3=12 a3=12 d4=12 d4=12
        d4=12 a4=12 d1=14 b1=14 b2=14 a2=14 a2=14 b2=14 c3=14 c3=14 a3=14 c3=14 c4=14 d4=14 d4=14
        b4=14
    """,
    "b1=7 b4=10": """
        d1=4 a1=4 a3=2 b3=2 c1=2 d3=2 a1=2 c1=2 d1=6 a1=6 a1=4 b3=4 c1=4 d3=4 a1=4 c1=4 c1=4 a1=2
        a3=6 b3=6 c1=6 d3=6 a1=6 c1=6 d1=14 a1=14 a3=8 b3=8 c1=8 d3=8 a3=8 c1=8 d1=14 a1=6 a1=12
        b3=12 c1=12 d3=12 a2=12 c1=12 d1=16 a1=16 a3=14 b3=14 c1=14 d3=14 a1=14 c1=14 c1=12 a1=12
        a1=16 b3=16 c1=16 d3=16 a1=16 c1=16
    """,
}
"""Even's answer to each of Odd's distinct replies. Finding them takes far longer than a check."""


@pytest.fixture(scope="module")
def book():
    return Book.read(SHIPPED)


def odd_loses(board):
    """By the depth-first search alone."""
    if LARGE.winning_lines(NttPosition(tuple(board))):
        return True
    return Search(new_table(2**23)).reaches(board, 0)[0] is False


def test_book_answers_every_opening_and_every_second_move_of_odd(book):
    assert len(list(distinct_children(EMPTY))) == 16
    for opening in placements(EMPTY):
        board = board_after(EMPTY, opening)
        reply = book.winning_move(board)
        assert reply in placements(board)
        board = board_after(board, reply)
        for child in (board_after(board, move) for move in placements(board)):
            assert book.winning_move(child) in placements(child)


def test_book_is_under_a_megabyte():
    assert SHIPPED.stat().st_size < 1_000_000


def test_sampled_entries_win_on_a_turned_board(book):
    rng = Random(0)
    for image in rng.sample([board for board in book.entries if placed(board) in (3, 5)], 25):
        board = bytes(image[4 * (3 - cell % 4) + cell // 4] for cell in range(16))
        assert odd_loses(board_after(board, book.winning_move(board)))


def test_book_holds_the_slowest_of_each_rectangle_and_a_sampled_draw_holds(book):
    hard = [board for board in book.entries if placed(board) == 4]
    corners = Counter(canonical(bytes(map(bool, board)))[0] for board in hard)
    assert corners == dict.fromkeys(build.rectangles(), build.KEPT)
    for image in Random(0).sample([board for board in hard if not book.is_lost(board)], 3):
        board = image[::-1]
        search = Search(new_table(2**23))
        assert search.reaches(board, 1)[0] is False and not book.winning_move(board)
        assert search.reaches(board_after(board, book.drawing_move(board)), 1)[0] is False


def test_even_wins_4x4(large):
    assert large.solve(LARGE.start()).value is Value.LOSS
    assert set(large.score(LARGE.start()).values()) == {Value.LOSS}
    assert large.solve(after(LARGE, "c3=9")).value is Value.WIN


@pytest.mark.parametrize("moves", REFUTATIONS)
def test_known_refutation_wins_against_every_reply(moves):
    search = Search(new_table(2**25))
    replies = [board for _, board in distinct_children(bytes(after(LARGE, moves).cells))]
    assert {Goal(search, board, 1).pursue(search.left) for board in replies[::16]} == {True}
    for board, answer in zip(replies, REFUTATIONS[moves].split(), strict=True):
        reached = LARGE.play(NttPosition(tuple(board)), LARGE.read_move(answer))
        assert LARGE.winning_lines(reached) or search.reaches(bytes(reached.cells), 0)[0] is False


def test_only_the_books_reply_to_an_opening_is_scored(large):
    position = after(LARGE, "b2=5")
    scores = large.score(position)
    assert scores[large.solve(position).best[0]] is Value.WIN
    assert set(scores.values()) == {Value.WIN, Value.UNKNOWN}


@pytest.mark.parametrize("odd", list(Level))
def test_hard_as_even_beats_each_level(large, odd):
    rng, position = Random(odd), LARGE.start()
    while not (result := LARGE.result(position)):
        position = LARGE.play(
            position, large.choose(position, (odd, Level.HARD)[position.turn], rng)
        )
    assert result.winner is Seat.SECOND


@pytest.mark.parametrize("damage", ["missing", "cut short", "one bit"])
def test_untrusted_book_gives_a_warning_and_honest_play(
    tmp_path, monkeypatch, caplog, large, damage
):
    content = SHIPPED.read_bytes()
    spoilt = {"cut short": content[:-9], "one bit": content[:-1] + bytes([content[-1] ^ 1])}
    if damage in spoilt:
        (tmp_path / FILE_NAME).write_bytes(spoilt[damage])
    large.analyst()  # It reads the sound book.
    monkeypatch.setattr(books, "FOLDER", tmp_path)
    solver = Solvers(64).solver(LARGE)

    for position in (LARGE.start(), after(LARGE, "a1=1")):
        solution = solver.solve(position)
        assert solution.value is Value.UNKNOWN
        assert set(solver.score(position).values()) == {Value.UNKNOWN}
        assert "not proved" in ENGLISH(solver.explain(position, solution.best[0]).text)
        assert solver.choose(position, Level.HARD, Random(0)) in LARGE.moves(position)
    assert [record.levelname for record in caplog.records] == ["WARNING"]
    assert FILE_NAME in caplog.text
    later = positions(LARGE, 6, 6)[1]
    assert solver.solve(later).value is large.solve(later).value is not Value.UNKNOWN


def test_book_that_lacks_an_opening_proves_nothing_about_the_empty_board(book):
    dropped = next(board for board in book.entries if placed(board) == 1)
    assert not Book({b: move for b, move in book.entries.items() if b != dropped}).is_lost(EMPTY)


def test_builder_proves_a_win_and_adds_the_answers_that_are_hard_to_find(monkeypatch):
    monkeypatch.setattr(build, "EASY_NODES", 20)
    board = bytes(after(LARGE, "a1=1 c1=16 c2=11").cells)
    entries = build.strategy(board)
    assert canonical(board)[0] in entries
    assert {placed(entry) for entry in entries} == {3, 5}
    assert all(odd_loses(board_after(entry, move)) for entry, move in entries.items())


def test_builder_enters_the_draws_and_losses_with_four_placed_and_no_wins(book):
    drawn = {bytes(p.cells): want for p, want in reference("ntt-4x4.jsonl") if p.placed == 4}
    won = bytes(after(LARGE, "a1=15 b1=2 d4=1 c1=4").cells)
    lost = board_after(*next(entry for entry in book.entries.items() if placed(entry[0]) == 3))
    entries = build.slowest([*drawn, won, lost])
    assert entries.pop(lost) == NO_MOVE
    assert drawn and entries.keys() == drawn.keys()
    for board, (cell, number) in entries.items():
        assert f"{LARGE.cell(cell)}={number}" in drawn[board]["best"]


def test_interrupted_build_resumes_and_redoes_a_damaged_opening(tmp_path, monkeypatch, book):
    solved, reports = [], []

    def strategy(opening):
        solved.append(opening)
        if len(solved) == 6:
            raise KeyboardInterrupt
        return {opening: book.entries[opening]}

    monkeypatch.setattr(build, "strategy", strategy)
    monkeypatch.setattr(build, "hard_cases", lambda rectangle: {rectangle: NO_MOVE})
    folder, work = tmp_path / "books", tmp_path / "work"
    with pytest.raises(KeyboardInterrupt):
        build.build(folder, work, lambda done, total: None)
    assert not folder.exists()

    min(work.iterdir()).write_bytes(b"spoilt")
    build.build(folder, work, lambda *report: reports.append(report))
    assert len(solved) == 6 + 1 + 11
    assert reports == [(done, 21) for done in range(22)]
    assert Book.read(folder / FILE_NAME).is_lost(EMPTY)
