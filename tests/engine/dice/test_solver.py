from random import Random

import pytest

from bot.engine import coach
from bot.engine.solvers import Solvers
from bot.engine.starts import fresh_start, start_key, winnable_start
from bot.games import GAMES, rules_for
from bot.games.analysis import NOTICEABLE, Value, percent
from bot.games.players import Level
from bot.games.rules import ROLLS, Seat, replay
from bot.text import ENGLISH
from tests.engine.dice.oracle import REFERENCE, nim_chance
from tests.games.variants import variant
from tests.pseudo import PSEUDO, escaped_words

either_game = pytest.mark.parametrize("game", ["tactix", "nim"])
either_ending = pytest.mark.parametrize("last", ["wins", "loses"])


@pytest.fixture(scope="module")
def solvers():
    return Solvers()


def typed(solvers, game, board, **options):
    rules, position = GAMES[game].read_position({"board": board, "rules": "dice", **options})
    return solvers.solver(rules), position


def play(solver, rules, levels, rng):
    """The moves, the rolls and the winner."""
    position, moves, rolls = rules.start(), [], []
    while not rules.result(position):
        rolls.append(rng.choice(ROLLS))
        position = rules.rolled(position, rolls[-1])
        moves.append(solver.choose(position, levels[position.turn], rng))
        position = rules.play(position, moves[-1])
    return moves, rolls, rules.result(position).winner


def test_every_reference_position_has_its_chances_and_hard_plays_the_best(solvers):
    assert len(REFERENCE) == 117
    for line in REFERENCE:
        rules, position = GAMES[line["game"]].read_position(line)
        solver, expected = solvers.solver(rules), line["expect"]
        solution, chances = solver.solve(position), solver.chances(position)
        assert {str(m): c for m, c in chances.items()} == pytest.approx(expected["moves"], abs=1e-9)
        assert solution.chance == pytest.approx(expected["chance"], abs=1e-9)
        best = {m for m, chance in expected["moves"].items() if chance == expected["chance"]}
        assert set(map(str, solution.best)) == best
        assert str(solver.choose(position, Level.HARD, Random(0))) in best


@either_ending
def test_the_best_nim_moves_are_just_those_that_tie_in_fractions(solvers, last):
    rng = Random(1)
    for _ in range(150):
        piles = [rng.randint(1, 7) for _ in range(4)]
        solver, position = typed(solvers, "nim", piles, last=last, limit=3)
        theirs = {
            move: nim_chance(
                tuple(sorted(n - move.take * (i == move.pile) for i, n in enumerate(piles))),
                last == "loses",
            )
            for move in solver.score(position)
        }
        best = {move for move, chance in theirs.items() if chance == min(theirs.values())}
        assert set(solver.solve(position).best) == best


@pytest.mark.parametrize(
    ("board", "last", "chance"), [("3 5 7", "wins", 0.503429), ("0", "wins", 0), ("0", "loses", 1)]
)
def test_before_the_roll_and_at_the_end_there_is_a_chance_but_no_move(solvers, board, last, chance):
    solver, position = typed(solvers, "nim", board, last=last)
    solution = solver.solve(position)
    assert (solution.value, solution.exact, solution.best) == (Value.CHANCE, True, ())
    assert solution.chance == pytest.approx(chance, abs=1e-6)


@pytest.mark.parametrize("game", GAMES)
def test_without_dice_there_are_no_chances(solvers, game):
    rules = variant(game)
    solver = solvers.solver(rules)
    assert solver.solve(rules.start()).chance is None
    assert coach.hint(solver, rules.start(), Random(0)).chances == {}


@either_game
@either_ending
@pytest.mark.parametrize("pair", [(Level.MEDIUM, Level.EASY), (Level.HARD, Level.MEDIUM)])
def test_each_level_clearly_beats_the_one_below(solvers, game, last, pair):
    rules = variant(game, rules="dice", last=last)
    solver = solvers.solver(rules)
    won = sum(
        play(solver, rules, pair[::-1] if seed % 2 else pair, Random(seed))[2] == seed % 2
        for seed in range(200)
    )
    assert won >= 120


def test_a_table_is_quick_only_while_it_is_kept():
    solvers = Solvers(memory_mb=16)
    small, other, large = (variant("tactix", rules="dice", board=b) for b in ("3x6", "6x3", "4x5"))

    def quick(rules):
        return solvers.solver(rules).is_quick(rules.start())

    assert not quick(small)
    solvers.solver(small).solve(small.start())
    assert quick(small)
    assert solvers.solver(large).solve(large.start()).chance == pytest.approx(0.517248, abs=1e-6)
    assert (quick(small), quick(large)) == (True, False)
    solvers.solver(other).solve(other.start())
    assert (quick(small), quick(other)) == (False, True)


def test_a_hint_gives_every_chance_and_what_each_roll_leaves(solvers):
    solver, position = typed(solvers, "nim", "4", limit=2)
    hint = coach.hint(solver, position, Random(0))
    assert {str(m): c for m, c in hint.chances.items()} == pytest.approx(
        {"a:1": 4 / 9, "a:2": 1 / 3}
    )
    assert str(hint.move) == "a:1"
    assert ENGLISH(hint.explanation.text) == (
        "This move gives you a chance of 44.4% against best play. No move does better, and the "
        "worst gives 33.3%."
    )
    assert ENGLISH(hint.explanation.working).splitlines() == [
        "They roll 1: you have 66.7%",
        "They roll 2: you have 66.7%",
        "They roll 3: you have 0%",
    ]


@either_game
@either_ending
def test_every_hint_of_a_match_can_be_translated_and_fits(solvers, game, last):
    rules = variant(game, rules="dice", last=last)
    solver = solvers.solver(rules)
    moves, rolls, _ = play(solver, rules, [Level.HARD] * 2, Random(2))
    for position in replay(rules, moves, rolls=rolls)[:-1]:
        reason = coach.hint(solver, position, Random(0)).explanation
        assert not escaped_words(f"{PSEUDO(reason.text)} {PSEUDO(reason.working)}")
        assert all(len(line) <= 30 for line in ENGLISH(reason.working).splitlines())


def test_only_a_certainty_shows_as_0_or_100_percent():
    shown = [ENGLISH(percent(chance)) for chance in (0, 1e-9, 0.5885, 1 - 1e-9, 1)]
    assert shown == ["0%", "0.1%", "58.9%", "99.9%", "100%"]


def test_a_review_tells_a_bad_choice_from_a_bad_roll(solvers):
    rules = variant("nim", rules="dice", piles="4")
    moves = [rules.read_move(move) for move in ("a:2", "a:1", "a:1")]
    review = coach.review(solvers.solver(rules), rules, moves, rolls=[2, 1, 3])
    assert review.chances == pytest.approx([4 / 9, 1 / 3, 1, 1])
    assert [review.lost_by_choices(seat) for seat in Seat] == pytest.approx([1 / 9, 0])
    assert [review.lost_by_rolls(seat) for seat in Seat] == pytest.approx([0, 2 / 3])
    assert (review.decisive, str(review.moves[0].better.move)) == (0, "a:1")
    assert [review.accuracy(seat) for seat in Seat] == [(0, 1), (0, 0)]


@either_game
@either_ending
@pytest.mark.parametrize("first", [0, 3])
def test_choices_and_rolls_account_for_the_whole_result(solvers, game, last, first):
    rules = variant(game, rules="dice", last=last)
    solver = solvers.solver(rules)
    for seed in range(5):
        moves, rolls, winner = play(solver, rules, [Level.HARD, Level.EASY], Random(seed))
        review = coach.review(solver, rules, moves, first, rolls)
        lost = [review.lost_by_choices(seat) + review.lost_by_rolls(seat) for seat in Seat]
        assert review.chances[-1] == (winner is Seat.FIRST)
        assert review.chances[0] - lost[0] + lost[1] == pytest.approx(review.chances[-1], abs=1e-9)
        assert review.lost_by_choices(Seat.FIRST) == pytest.approx(0, abs=1e-9)
        for move in review.moves:
            assert bool(move.better) == (move.dice.lost_by_choice >= NOTICEABLE)


def test_a_roll_that_was_never_played_is_left_out_of_a_review(solvers):
    rules = variant("nim", rules="dice")
    solver, moves = solvers.solver(rules), [rules.read_move("a:1")]
    assert coach.review(solver, rules, moves, rolls=[1, 3]) == coach.review(
        solver, rules, moves, rolls=[1]
    )


@either_game
@either_ending
def test_fresh_starts_are_nearly_even_and_winnable_ones_favour_the_seat(solvers, game, last):
    asked, rng = variant(game, rules="dice", last=last), Random(3)

    def chance(start):
        rules = rules_for(start.variant)
        assert rules.taking == asked.taking
        assert rules.count(rules.start()) >= 9
        if game == "nim":
            assert len(rules.piles) == 3
            assert set(rules.piles) <= set(range(2, 8))
        return solvers.solver(rules).solve(rules.start()).chance

    for _ in range(5):
        assert chance(fresh_start(solvers, asked, rng, ())) == pytest.approx(0.5, abs=0.03)
        assert chance(winnable_start(solvers, asked, Seat.FIRST, rng, ())[0]) > 0.5
        assert chance(winnable_start(solvers, asked, Seat.SECOND, rng, ())[0]) < 0.5


def test_the_roll_is_no_part_of_a_starts_key():
    rules = variant("nim", rules="dice")
    assert start_key(rules, rules.rolled(rules.start(), 2)) == start_key(rules, rules.start())
