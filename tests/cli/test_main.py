import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from click.testing import CliRunner

import bot.cli
from bot.cli import COMMANDS, main


def test_the_version_is_that_of_the_distribution():
    assert (
        CliRunner().invoke(main, ["--version"]).output == f"nttbot, version {version('nttbot')}\n"
    )


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name):
    result = CliRunner().invoke(main, [name, "-h"])
    assert result.exit_code == 0
    assert result.output.startswith(f"Usage: nttbot {name} ")


@pytest.mark.parametrize("name", ["fly", "__init__", "..config"])
def test_an_unknown_command_is_refused(name):
    result = CliRunner().invoke(main, [name])
    assert result.exit_code == 2
    assert "No such command" in result.output


def test_help_lists_every_command_and_loads_nothing_heavy():
    command = [sys.executable, "-v", "-m", "bot", "--help"]
    checkout = Path(bot.cli.__file__).parents[2]
    result = subprocess.run(command, capture_output=True, text=True, check=True, cwd=checkout)
    listed = result.stdout.partition("Commands:\n")[2].splitlines()
    assert [line.split()[0] for line in listed] == list(COMMANDS)
    lines = result.stderr.splitlines()
    loaded = {line.split("'")[1] for line in lines if line.startswith("import '")}
    assert "bot.cli.solve" in loaded
    assert not loaded & {"bot.engine", "numba", "numpy", "discord", "sqlalchemy"}


@pytest.mark.parametrize("page", ["cp866", "cp1252", "cp932"])
@pytest.mark.parametrize("words", [("solve", "tactix", "3x3"), ("init", "設定-é-ж.toml")])
def test_a_code_page_that_lacks_a_character_ends_no_command(tmp_path, page, words):
    own = {"PYTHONIOENCODING": page, "PYTHONPATH": str(Path(bot.cli.__file__).parents[2])}
    command = [sys.executable, "-m", "bot", *words]
    result = subprocess.run(command, capture_output=True, cwd=tmp_path, env=os.environ | own)
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout


@pytest.mark.parametrize(
    "line",
    [
        "postgresql://u:secret@h/d",
        "run postgresql://u:secret@h/d",
        "check --config postgresql://u:secret@h/d",
        "backup postgresql://u:secret@h/d",
        "init postgresql:/u:secret@h/d",
        "copy a.sqlite3 postgresql://u:my secret@h/d",
        "copy a.sqlite3 postgresql://u:secret/x9@h/d",
        "copy a.sqlite3 postgresql://h/d?password=my&secret",
    ],
)
def test_a_password_on_the_command_line_is_never_repeated(tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, line.split())
    assert result.exit_code == 2 and "secret" not in result.output
    assert not list(tmp_path.iterdir())
