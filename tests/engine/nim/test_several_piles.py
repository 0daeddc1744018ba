"""Games 1 to 3 on several piles, against a plain search and the reference positions."""

import json
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

import pytest

from bot.engine.starts import fresh_start
from bot.games import GAMES, rules_for
from bot.games.analysis import Value
from bot.games.errors import OverLimit, Unreadable
from bot.games.nim import NimPosition
from bot.games.players import Level
from bot.text import ENGLISH

NIM = GAMES["nim"]
VARIANTS = [(f"game-{n}", last) for n in (1, 2, 3) for last in ("wins", "loses")]
REFERENCE = Path(__file__).parents[2] / "reference" / "piles.jsonl"


@cache
def wins(rule_set, last, piles, limit):
    if not any(piles):
        return last == "loses"
    for pile, chips in enumerate(piles):
        for take in range(1, min(chips, 3 if rule_set == "game-1" else limit) + 1):
            after = tuple(sorted((*piles[:pile], chips - take, *piles[pile + 1 :])))
            if not wins(rule_set, last, after, take * (2 if rule_set == "game-3" else 1)):
                return True
    return False


@pytest.mark.parametrize(("rule_set", "last"), VARIANTS)
def test_the_solver_agrees_with_a_plain_search(solvers, rule_set, last):
    solver = solvers.solver(rules_for(f"nim:{rule_set}:{last}:7,7,7"))
    for piles in list(combinations_with_replacement(range(8), 3))[1:]:
        for limit in (1, 2, 4, 7):
            value = solver.solve(NimPosition(piles[::-1], limit)).value
            assert (value is Value.WIN) == wins(rule_set, last, piles, limit), (piles, limit)


def test_it_agrees_with_every_reference_position(solvers):
    for line in map(json.loads, REFERENCE.read_text().splitlines()):
        rules, position = NIM.read_position(line)
        solution = solvers.solver(rules).solve(position)
        found = {"value": solution.value, "best": sorted(map(str, solution.best))}
        assert found == line["expect"] | {"best": sorted(line["expect"]["best"])}, line


@pytest.mark.parametrize(("rule_set", "last"), VARIANTS)
def test_every_level_plays_and_no_reason_claims_the_rule_of_one_pile(solvers, rule_set, last):
    rules, rng = rules_for(f"nim:{rule_set}:{last}:4,6,9"), Random(1)
    solver = solvers.solver(rules)
    for level in Level:
        position = rules.start()
        while not rules.result(position):
            move = solver.choose(position, level, rng)
            reason = ENGLISH(solver.explain(position, move).text)
            position = rules.play(position, move)
            several = sum(map(bool, position.piles)) > 1
            assert not (several and ("Fibonacci" in reason or "a multiple of 4" in reason)), reason


def test_the_limit_follows_the_last_move_into_any_pile():
    rules = rules_for("nim:game-3:wins:9,9")
    position = rules.play(rules.start(), rules.read_move("a:2"))
    assert "Take 1 to 4 chips (twice the 2 just taken)" in ENGLISH(rules.prompt(position))
    with pytest.raises(OverLimit):
        rules.play(position, rules.read_move("b:5"))
    assert rules.play(rules.start(), rules.read_move("a:9")).piles == (0, 9)


@pytest.mark.parametrize("piles", ["26 3", "1 2 3 4 5 6", "101", "1", "0 5"])
def test_piles_beyond_the_limits_are_refused(piles):
    with pytest.raises(Unreadable, match="or 2 to 5 piles of 1 to 25"):
        NIM.variant({"rules": "game-2", "piles": piles}, Random(0))


def test_the_fair_format_is_game_3_on_three_fresh_piles(solvers):
    fair = NIM.fair_rules(NIM.variant({}, Random(0)))
    for seed in range(20):
        rules = rules_for(fresh_start(solvers, fair, Random(seed), set()).variant)
        assert rules.taking.rule_set == "game-3" and len(set(rules.piles)) == 3
    assert NIM.variant({"rules": "game-3"}, Random(0)).piles == (20,)
