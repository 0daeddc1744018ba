import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.games import GAMES
from bot.terminal.games import CONSOLE_GAMES

NTT_WON_BY_EVEN = ["a1=1", "c1=6", "c2=9", "b1=8"]


def run(arguments, *answers, **environment):
    typed = "".join(f"{answer}\n" for answer in answers)
    blank = {"FORCE_COLOR": None, "NO_COLOR": None, "TERM": "xterm", "COLUMNS": "88"}
    return CliRunner().invoke(
        main, ["play", *arguments.split()], typed, blank | environment, catch_exceptions=False
    )


def said(arguments, *answers):
    """The output of a run that ends well, without regard to where its lines wrap."""
    result = run(arguments, *answers)
    assert result.exit_code == 0
    return " ".join(result.output.split())


def test_every_game_can_be_played():
    offered = main.get_command(None, "play").params[0].type.choices
    assert set(offered) == set(CONSOLE_GAMES) == set(GAMES)


def test_friends_play_a_match_after_reading_the_rules():
    output = said("ntt --friend", *NTT_WON_BY_EVEN, "no")
    assert output.index("add up to 15") < output.index("45 possible moves: 1, 3, 5, 7 or 9 on a1,")
    assert "1 + 8 + 6 = 15 Player 2 wins!" in output


def test_another_match_swaps_sides_and_keeps_the_score():
    output = said("ntt --friend", *NTT_WON_BY_EVEN, "maybe", "y", *NTT_WON_BY_EVEN, "n")
    assert "Answer yes or no." in output
    assert "Odd: Player 2, to start." in output
    assert "Score: Player 1 1, Player 2 1." in output


def test_a_wrong_or_empty_move_is_explained_and_asked_again():
    wrong = ["", "b1", "a1-c1", "a1-b2", "what", "x" * 500]
    output = said("tactix --friend --mark x --side first", "b1", *wrong, "a1")
    for reason in ("No move was", "already taken", "gap at b1", "one line", "Give one", "too long"):
        assert reason in output
    assert output.count("Player 2 (O) >") == len(wrong) + 1
    assert "Last move: a1" in output


@pytest.mark.parametrize(
    ("side", "seating"),
    [
        ("first", "O: Player 1, to start. X: Player 2."),
        ("second", "X: Player 2, to start. O: Player 1."),
    ],
)
def test_the_chosen_mark_stays_with_its_player(side, seating):
    assert seating in said(f"tactix --friend --side {side}", "O")


def test_the_possible_moves_follow_the_limit():
    output = said("nim --friend --rules game-3 --piles 10", "2")
    assert "9 possible moves: a:1 to a:9" in output
    assert "4 possible moves: a:1 to a:4" in output


def test_hard_punishes_a_mistake():
    output = said("nim --level hard --piles 2,3 --side first", "b:3", "no")
    assert "The computer plays a:2." in output
    assert "The computer wins." in output


def test_a_hint_names_the_winning_move_and_costs_no_turn():
    output = said("nim --level hard --piles 1,2 --side first", "hint", "b:1", "a:1", "b:1", "quit")
    assert "Hint: b:1" in output
    assert "With best play you win." in output
    assert "You win!" in output


def test_a_seed_repeats_the_match():
    arguments = "nim --level easy --piles 9,14,25 --side second --seed"
    assert len({said(f"{arguments} {seed}") for seed in (1, 2, 3, 4)}) > 1
    assert said(f"{arguments} 1") == said(f"{arguments} 1")


@pytest.mark.parametrize("answers", [(), ("QUIT", "a1=1")])
def test_quitting_and_the_end_of_input_leave_politely(answers):
    output = said("ntt --friend", *answers)
    assert output.endswith("Thanks for playing.")
    assert "Last move" not in output


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("ntt --piles 3", "--piles is not an option of ntt"),
        ("nim --mark x", "--mark is not an option of nim"),
        ("ntt --side first", "odd, even or random"),
        ("tactix --mark z", "x or o"),
        ("tactix --board 9x9", "the limit is 6×6"),
        ("ntt --friend --level easy", "either --level or --friend"),
    ],
)
def test_a_bad_option_is_refused_before_play(arguments, reason):
    result = run(arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr


def test_no_color_turns_colour_off():
    cyan = "36m"
    assert cyan in run("ntt --friend", FORCE_COLOR="1").output
    assert cyan not in run("ntt --friend", FORCE_COLOR="1", NO_COLOR="1").output


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_an_ascii_terminal_survives_stray_bytes_and_ctrl_c():
    command = [sys.executable, "-c", "from bot.cli import main; main()", "play", "ntt", "--friend"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        command,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        # A test runner in the background ignores SIGINT, and its children would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as game:
        game.stdin.write(b"\xff\xfe\n")
        game.stdin.flush()
        assert b"Tic-Tac-Toe 3x3" in game.stdout.readline()
        assert any(b"Give a move as" in line for line in game.stdout)
        game.send_signal(signal.SIGINT)
        assert game.wait(30) == 130
        assert game.stderr.read() == b""
