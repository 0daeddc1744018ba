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
