from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "user"))
    monkeypatch.chdir(tmp_path)


def init(*words):
    return CliRunner().invoke(main, ["init", *words])


@pytest.mark.parametrize(
    ("words", "path"), [((), "config.toml"), ((".",), "config.toml"), (("a/b.toml",), "a/b.toml")]
)
def test_it_writes_the_example_for_its_owner_alone(words, path):
    result = init(*words)
    assert result.exit_code == 0
    assert ("--config" in result.output) == (path != "config.toml")
    assert Path(path).read_bytes() == EXAMPLE.read_bytes()
    assert Path(path).stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("words", [(), ("config.toml",)])
def test_it_overwrites_nothing(words):
    Path("config.toml").write_text("mine")
    assert init(*words).exit_code == 1
    assert Path("config.toml").read_text() == "mine"


def test_it_does_not_hide_the_users_own_file():
    assert init("user/nttbot/config.toml").exit_code == 0
    result = init()
    assert result.exit_code == 1 and "user/nttbot/config.toml" in result.output
    assert not Path("config.toml").exists()
