import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cli import main
from bot.cli.solve import LONGEST_LINE
from bot.engine.solvers import Solvers
from bot.games.analysis import Solution, Value
from tests.games.strategies import json_values, near, options

CHECKOUT = Path(__file__).parents[2]
QUESTION = '{"game": "nim", "board": "1 2"}'
ANSWER = {"value": "win", "exact": True, "best": ["b:1"]}


@pytest.fixture(scope="module", autouse=True)
def warm_solvers():
    """Each run would otherwise warm up solvers of its own."""
    shared = Solvers()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.engine.solvers.Solvers", lambda: shared)
        yield


def solve(*arguments, stdin=None):
    return CliRunner().invoke(main, ["solve", *arguments], stdin, catch_exceptions=False)


def answers(stdin):
    result = solve("--jsonl", stdin=stdin)
    found = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == any("error" in answer for answer in found)
    return found


def start():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-m", "bot", "solve", "--jsonl"], cwd=CHECKOUT, **pipes
    )


@pytest.mark.parametrize("name", ["ntt-3x3", "tactix", "nim"])
def test_reference_positions_get_their_value_and_sorted_best_moves(name):
    lines = (CHECKOUT / f"tests/reference/{name}.jsonl").read_text().splitlines()[:16]
    expected = [json.loads(line)["expect"] | {"exact": True} for line in lines]
    assert answers("\n".join(lines)) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_line_ending_and_blank_lines_will_do(encoding, newline):
    text = newline.join([QUESTION, "", " \t", f"\ufeff{QUESTION}"])
    assert answers(text.encode(encoding)) == [ANSWER, ANSWER]


def test_no_input_is_no_error():
    assert answers(b"") == []


def test_an_ignored_key_may_hold_anything():
    assert answers(b'{"game": "NIM", "board": "1 2", "note": "caf\xe9", "x": [{}]}') == [ANSWER]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (b"nim 3 5 7", "not JSON: expecting value at column 1."),
        (b'{"game": "nim', "not JSON: unterminated string at column 10."),
        (b"\xff\xc3(", "not JSON"),
        (b"[1]", "one JSON object"),
        (b"{}", "The game must be ntt, tactix or nim."),
        (b'{"game": ["nim"]}', "The game must be text."),
        (b'{"game": "nim"}', "A board is needed"),
        (b'{"game": "nim", "board": "3 \xff"}', "Classic Nim takes"),
        (b'{"game": "tactix", "board": "7x7"}', "the limit is 6×6"),
        (b"[" * 100_000, "too deeply nested"),
        (b'{"limit": ' + b"9" * 10_000 + b"}", "too long"),
        (b" " * LONGEST_LINE + QUESTION.encode() * 50_000, "The line is too long"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_line_gets_one_error_and_the_rest_go_on(line, words):
    before, error, after = answers(b"\n".join([QUESTION.encode(), line, QUESTION.encode()]))
    assert before == after == ANSWER
    assert list(error) == ["error"]
    assert words in error["error"]


def test_each_answer_comes_at_once_and_a_closed_pipe_ends_it_quietly():
    with start() as process:
        process.stdin.write(f"{QUESTION}\n".encode())
        process.stdin.flush()
        assert process.stdout.readline() == b'{"value": "win", "exact": true, "best": ["b:1"]}\n'
        process.stdout.close()
        process.stdin.write(f"{QUESTION}\n".encode())
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


requests = st.one_of(
    *(
        st.builds(dict, options(game), game=st.just(game) | st.just(game.upper()) | json_values)
        for game in ("ntt", "tactix", "nim")
    )
)
lines = requests.map(json.dumps) | near(QUESTION).map(lambda text: ascii(text)[1:-1])


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(lines.map(str.encode) | st.binary(min_size=1).map(b"?%b".__mod__), max_size=3))
def test_every_line_gets_an_answer_or_an_error(given_lines):
    single = [line.replace(b"\r", b" ").replace(b"\n", b" ") for line in given_lines]
    first, *rest = answers(b"\n".join([QUESTION.encode(), *single]))
    assert (first, len(rest)) == (ANSWER, len(single))
    assert all(list(answer) in (["error"], ["value", "exact", "best"]) for answer in rest)


def test_one_position_is_shown_with_its_value_moves_and_reason():
    result = solve("tactix", "oooo/..o./oo../o.oo", "--rules", "classic", "--last", "loses")
    assert "  oooo\n  ..o.\n  oo..\n  o.oo\n" in result.output
    assert "Value: win for the player to move.\nBest moves: a1-d1 b1-c1\nTry " in result.output


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nim", "1", "2", "3"], "Value: loss for the player to move.\nTry "),
        (["nim", "12", "--rules", "game-2", "--limit", "4"], "Best moves: a:4\n"),
        (["ntt", "9 6 ./2 1 7/. . 4"], "Value: draw for the player to move.\nBest moves: b3=5\n"),
        (["ntt", "1 5 9/2 4 ./. . ."], "Value: loss for the player whose turn it would be"),
    ],
)
def test_each_kind_of_value_is_put_in_words(arguments, words):
    result = solve(*arguments)
    assert result.exit_code == 0
    assert words in result.output


def test_an_unproved_value_is_called_a_guess(monkeypatch):
    class GivesUp:
        def solve(self, position):
            return Solution(Value.UNKNOWN, ("a:1",))

    monkeypatch.setattr(Solvers, "solver", lambda self, rules: GivesUp())
    assert "without a proof.\nBest guess: a:1\n" in solve("nim", "3").output
    assert answers(QUESTION) == [{"value": "unknown", "exact": False, "best": ["a:1"]}]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "Give a game and a board, or --jsonl."),
        (["chess", "x"], "The game must be ntt, tactix or nim."),
        (["ntt"], "A board is needed"),
        (["nim", "3", "--last", "maybe"], "wins or loses"),
        (["nim", "--jsonl"], "go in each line"),
        (["--jsonl", "--last", "loses"], "go in each line"),
    ],
)
def test_bad_arguments_get_a_message(arguments, words):
    result = solve(*arguments)
    assert result.exit_code != 0
    assert words in result.stderr


def test_a_start_is_assumed_only_where_the_answer_names_it():
    assert solve("nim", "a:2, b:3, c:7").output.startswith("Nim 3 5 7, take any number")
    boards = ["a:2, b:3, c:7", "3 5 7: a:2, b:3, c:7", [1, 2]]
    bare, *rest = answers("\n".join(json.dumps({"game": "nim", "board": b}) for b in boards))
    assert 'put that first, as in "3 4 5: a:1, c:2".' in bare["error"]
    assert rest == [ANSWER, ANSWER]
