"""``nttbot solve`` with dice, ``--all``, ``--keep``, lines of the exports and the best line."""

import json
import re
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli import main
from bot.engine.solvers import Solvers
from bot.games import GAMES
from bot.games.errors import Refusal
from bot.games.records import read_record
from bot.games.rules import replay
from tests.engine.dice.oracle import REFERENCE
from tests.games.strategies import json_values, near
from tests.games.variants import VARIANTS, random_match

NIM = {"game": "nim", "board": "1 2"}


@pytest.fixture(scope="module", autouse=True)
def warm_solvers():
    shared = Solvers()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.engine.solvers.Solvers", lambda: shared)
        yield


def solve(*arguments, stdin=None):
    return CliRunner().invoke(main, ["solve", *arguments], stdin, catch_exceptions=False)


def answers(questions, *flags):
    result = solve("--jsonl", *flags, stdin="\n".join(map(json.dumps, questions)))
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_dice_question_gets_its_chance_and_best_moves():
    rolled = {"game": "tactix", "board": "ooo./oo.o/o.oo/o.oo", "rules": "dice", "limit": 2}
    assert answers([rolled, {"game": "nim", "board": "3 5 7", "rules": "dice"}]) == [
        {"value": "chance", "exact": True, "chance": 0.588477, "best": ["a3-a4"]},
        {"value": "chance", "exact": True, "chance": 0.503429, "best": []},
    ]


def test_all_gives_the_reference_chance_of_every_move():
    for line, answer in zip(REFERENCE[::4], answers(REFERENCE[::4], "--all"), strict=True):
        assert answer["moves"] == pytest.approx(line["expect"]["moves"], abs=1e-6)


def test_all_values_every_legal_move():
    empty = {"game": "ntt", "board": ". . ./. . ./. . ."}
    ntt, nim, over = answers([empty, NIM, NIM | {"board": "0"}], "--all")
    assert sorted(ntt["moves"].values()) == ["draw"] * 29 + ["win"] * 16
    assert nim["moves"] == {"a:1": "loss", "b:1": "win", "b:2": "loss"}
    assert over["moves"] == {}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("nim 1,2 --all", "Every move:\n  Win: b:1\n  Lose: a:1 b:2\n"),
        (
            "nim 4 --rules dice --limit 2",
            "Chance: 0.444444 for the player to move.\nBest moves: a:1",
        ),
        ("nim 4 --rules dice --limit 2 --all", "Every move:\n  44.4%: a:1\n  33.3%: a:2\n"),
        ("nim 2 --rules dice --all", "After a 1 it is 0.000000, by: a:1\nAfter a 2 it is 1.000000"),
        ("nim 0 --rules dice --last loses", "Value: win for the player whose turn it would be"),
        ("ntt b1=1,c3=2", "Length: a win within 2 of the mover's moves.\nBest line: "),
    ],
)
def test_the_text_tells_chances_lengths_and_every_move(arguments, words):
    assert words in solve(*arguments.split()).output


@pytest.mark.parametrize(
    ("game", "board", "winner"),
    [("ntt", "b1=1", 0), ("ntt", "b2=5", None), ("tactix", "4x4", 1), ("nim", "3 5 7", 0)],
)
def test_the_best_line_is_legal_and_ends_as_the_value_says(game, board, winner):
    line = re.search("Best line: (.*)", solve(game, board).output, re.DOTALL)[1]
    rules, position = GAMES[game].read_position({"board": board})
    end = replay(rules, [rules.read_move(move) for move in line.split(",")], position)[-1]
    assert rules.result(end).winner == winner


def test_a_line_that_needs_long_searches_is_cut_short(monkeypatch):
    monkeypatch.setattr("bot.terminal.report._LINE_SECONDS", -1)
    output = solve("ntt", "4x4: a1=1, d1=16, b2=15, c3=4, d4=5").output
    assert re.search(r"Best line: \S+, \S+, \.\.\.\n", output)


def test_kept_keys_come_back_whole_with_answers_and_errors():
    questions = [NIM | {"id": "007", "tag": [1, "é"]}, {"id": 2**70}, NIM]
    good, bad, bare = answers(questions, "--keep", "id", "--keep", "tag")
    assert good == {"id": "007", "tag": [1, "é"], **bare}
    assert (bad["id"], list(bad)) == (2**70, ["id", "error"])
    assert list(bare) == ["value", "exact", "best"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("nim 3 --keep id", "goes with --jsonl"),
        ("--jsonl --keep value", 'have a "value" of their own'),
        ("--jsonl --all --keep moves", 'have a "moves" of their own'),
    ],
)
def test_a_key_that_cannot_be_kept_is_refused(arguments, words):
    result = solve(*arguments.split(), stdin="")
    assert result.exit_code == 2
    assert words in result.stderr


def test_a_record_of_any_variant_reads_back():
    for rules in VARIANTS:
        moves = random_match(rules, seed=0)
        moves = moves[: Random(rules.key).randint(0, len(moves))]
        record = {"variant": rules.key, "moves": list(map(str, moves)), "rolls": []}
        assert read_record(record) == (rules, replay(rules, moves)[-1])


@pytest.mark.parametrize(
    "record",
    [
        {"moves": ["a:1", "b:3"], "rolls": [1, 3, 2]},
        {"moves": "a:1 b:3", "rolls": "1, 3, 2, 1"},
        {"moves": "a:1, b:3", "limit": 2},
    ],
)
def test_a_line_of_the_exports_is_the_position_after_its_moves(record):
    typed = {"game": "nim", "board": "2 2 7", "rules": "dice", "limit": 2}
    found, wanted = answers([{"variant": "nim:dice:wins:3,5,7", "game": "nim", **record}, typed])
    assert found == wanted
    assert found["best"]


def test_beside_a_board_the_keys_of_a_record_are_ignored():
    assert answers([NIM | {"variant": "mine", "moves": 3}]) == answers([NIM])


@pytest.mark.parametrize(
    ("record", "words"),
    [
        ({"variant": "chess"}, "as the exports give it"),
        ({"variant": "tactix:classic:wins:random"}, "as the exports give it"),
        ({"variant": "ntt:9"}, "from 3 to 4"),
        ({"variant": "nim:classic:wins:999"}, "Classic Nim takes"),
        ({"variant": "ntt:3", "moves": ["a1=1", "a1=2"]}, "Move 2 cannot be played. a1 is"),
        ({"variant": "ntt:3", "rolls": [1]}, "Only the dice rules"),
        ({"variant": "nim:dice:wins:9", "rolls": [6]}, "from 1 to 3"),
        ({"variant": "nim:dice:wins:9", "moves": ["1", "3"], "rolls": [3, 2]}, "The die shows 2"),
    ],
)
def test_a_wrong_record_is_refused_with_its_cause(record, words):
    assert words in answers([record])[0]["error"]


@settings(max_examples=150, derandomize=True)
@given(
    near("ntt:3", "nim:dice:wins:3,5", "tactix:dice:loses:oo/o.") | json_values,
    st.lists(near("a:1", "a1", "a1=1") | json_values, max_size=3) | json_values,
    st.lists(st.integers(1, 3) | json_values, max_size=3) | json_values,
)
def test_any_record_is_a_position_or_is_refused(variant, moves, rolls):
    try:
        rules, position = read_record({"variant": variant, "moves": moves, "rolls": rolls})
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert rules.write_board(position)
