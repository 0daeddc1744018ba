import re
from collections import Counter
from random import Random

import pytest

from bot.games.grid import cells_of, islands
from bot.games.players import Level
from bot.games.tactix import TactixPosition
from bot.games.taking import Last, RuleSet, Taking
from bot.text import ENGLISH
from tests.engine.tactix.oracle import TAKINGS, brute_force, name, some_chips, tactix


def check(rules, winning, position, move, text):
    """Asserts what ``text`` states, and names its kind."""
    after, best = rules.play(position, move), winning(position)
    left, replies = after.chips.bit_count(), rules.moves(after)
    numbers = [int(number) for number in re.findall(r"\b\d+\b", text)]
    if "though another one wins" in text:
        assert best and move not in best
        return "mistake"
    if "lost" in text or "no move does better" in text:
        assert not best
        assert numbers in ([len(winning(after)), len(replies)], [])
        assert numbers or len(winning(after)) == len(replies)
        return "lost"

    assert move in best
    if "take the last" in text:
        assert ("they take the last" in text) == rules.taking.misere
    if counted := re.search(r"(\d+) (?:lone )?chips, an (odd|even)", text):
        assert (int(counted[1]), counted[2]) == (left, "odd" if left % 2 else "even")
        assert all(reply.length == 1 for reply in replies)
        assert "lone" not in text or len(islands(after.chips)) == left
        return "parity"
    if "takes the last chip" in text or "leaves them the last chip" in text:
        assert left == rules.taking.misere
        return "last"
    if "mirrors" in text:
        cells = cells_of(after.chips)
        centres = {
            (a.row + b.row, a.column + b.column) for a, b in zip(cells, cells[::-1], strict=True)
        }
        assert len(centres) == 1
        return "mirror"
    if "matching pairs" in text:
        assert all(n % 2 == 0 for n in Counter(rules.fingerprint(after)).values())
        return "twins"
    choices = len(rules.moves(position))
    assert numbers == [len(best), choices, len(replies)][(len(best) == 1) + (choices == 1) :]
    if example := re.search(r"take (\S+), for example, answer (\S+)\.", text):
        reply, answer = map(rules.read_move, example.groups())
        assert answer in winning(rules.play(after, reply))
    return "proof"


@pytest.mark.parametrize("taking", TAKINGS, ids=name)
def test_what_an_explanation_states_is_true(engine, taking):
    rules, rng = tactix("3x4", taking), Random(6)
    solver, winning = engine.solver(rules), brute_force(rules)
    kinds = set()
    for _ in range(150):
        chips = some_chips(rng.randint(1, 8), rng, rules.shape.chips)
        position = TactixPosition(chips, taking.limit_after(rng.randint(1, 3)))
        for move in rules.moves(position):
            kinds.add(
                check(rules, winning, position, move, ENGLISH(solver.explain(position, move).text))
            )
    patterns = set() if taking.misere else {"mirror"}
    assert kinds >= {"mistake", "lost", "parity", "last", "proof", *patterns}
    assert not taking.misere or not kinds & {"mirror", "twins"}


def test_matching_groups_are_named_though_they_are_no_mirror(engine):
    rules = tactix("oo.oo/o..o./....o", Taking(RuleSet.CLASSIC, Last.WINS))
    move = rules.read_move("e3")
    text = ENGLISH(engine.solver(rules).explain(rules.start(), move).text)
    assert check(rules, brute_force(rules), rules.start(), move, text) == "twins"


def test_a_win_from_the_book_comes_with_an_answer_that_wins(engine):
    rules = tactix("6x6", Taking(RuleSet.GAME_1, Last.LOSES))
    solver, position = engine.solver(rules), rules.play(rules.start(), rules.read_move("a1"))
    move = solver.choose(position, Level.HARD, Random(0))
    text = ENGLISH(solver.explain(position, move).text)
    example = re.search(r"take (\S+), for example, answer (\S+)\.", text)
    for played in (move, *map(rules.read_move, example.groups())):
        position = rules.play(position, played)
    assert solver.solve(position).value == "loss"
