"""The large boards' books and tables come when first needed, and go when idle."""

from random import Random
from threading import Event

import pytest

from bot.engine import executor, upkeep
from bot.engine.ntt.book import Book as NttBook
from bot.engine.solvers import Solvers
from bot.engine.tactix.book import Book as TactixBook
from bot.games import GAMES
from bot.games.players import Level
from tests.engine.ntt.oracle import LARGE, positions


def variant(game, **options):
    return GAMES[game].variant(options, Random(0))


SIX = variant("tactix", board="6x6", rules="classic", last="loses")


@pytest.fixture
def books_read(monkeypatch):
    read = []
    for book in (NttBook, TactixBook):
        monkeypatch.setattr(book, "read", lambda *a, real=book.read: read.append(a) or real(*a))
    return read


def test_warming_up_and_default_matches_read_no_book(books_read):
    solvers, rng = Solvers(), Random(0)
    solvers.warm_up()
    for rules in map(variant, GAMES):
        solver, position = solvers.solver(rules), rules.start()
        while not rules.result(position):
            move = solver.choose(position, Level.HARD, rng)
            solver.explain(position, move)
            position = rules.play(position, move)
    assert books_read == []


@pytest.mark.parametrize("rules", [LARGE, SIX])
def test_a_book_stays_while_it_is_used_and_is_read_again_after_an_idle_spell(books_read, rules):
    solvers = Solvers()
    solver = solvers.solver(rules)
    answer = solver.solve(rules.start()).value
    for _ in range(3):
        solvers.drop_idle()
        solver.solve(rules.start())
    assert len(books_read) == 1
    solvers.drop_idle()
    solvers.drop_idle()
    assert solver.solve(rules.start()).value is answer
    assert len(books_read) == 2


def test_only_the_large_boards_tables_are_dropped():
    solvers, five = Solvers(), variant("tactix", board="5x5", rules="classic", last="loses")
    small = [(rules, rules.start()) for rules in (variant("ntt"), variant("tactix", board="4x4"))]
    large = [(five, five.start()), (LARGE, positions(LARGE, 10, 6)[0])]
    for rules, position in small + large:
        solvers.solver(rules).solve(position)
    solvers.drop_idle()
    solvers.drop_idle()
    quick = [solvers.solver(rules).is_quick(position) for rules, position in small + large]
    assert quick == [True, True, False, False]


def test_the_executor_goes_on_dropping_what_is_idle(monkeypatch):
    monkeypatch.setattr(upkeep, "_ROUND", 0.0001)
    monkeypatch.setattr(upkeep.gc, "freeze", lambda: None)
    solvers, calls, twice = Solvers(), [], Event()
    solvers.drop_idle = lambda: twice.set() if calls else calls.append(1)
    shared = executor.Executor(solvers, 1, lambda lane, seconds: None)
    shared.warm_up()
    assert twice.wait(60)
    shared.close()
