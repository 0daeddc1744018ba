"""The released command line and settings."""

import json
import os
from operator import attrgetter

import click
import pytest
from pydantic import SecretStr

from bot.cli import main
from bot.config import load_settings
from tests.promises import RELEASES, recorded

_COMMANDS = [
    pytest.param(command, id=f"{release}-{name}")
    for release in RELEASES
    for name, command in recorded(release, "command_line")["commands"].items()
]
_SETTINGS = [
    pytest.param(key, value, id=f"{release}-{key}")
    for release in RELEASES
    for key, value in recorded(release, "settings").items()
]


@pytest.fixture(autouse=True)
def bare_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    for name in list(os.environ):
        if name.upper().startswith(("NTTBOT_", "DISCORD_TOKEN")):
            monkeypatch.delenv(name)


def values(parameter):
    kind = parameter["type"]
    ends = [str(kind[end]) for end in ("min", "max") if end in kind]
    return kind.get("choices") or ends or ["1"]


def command_lines(command):
    """The shortest, and then one with each value of each argument and option."""
    arguments = [p for p in command["params"] if p["param_type_name"] == "argument"]
    usual = [values(argument)[0] for argument in arguments]
    shortest = usual[: sum(argument["required"] for argument in arguments)]
    yield shortest
    for index, argument in enumerate(arguments):
        times = 3 if argument["nargs"] == -1 else 1
        for value in values(argument):
            yield [*usual[:index], *[value] * times, *usual[index + 1 :]]
    for option in command["params"]:
        if option in arguments or "--help" in option["opts"]:
            continue
        for name in option["opts"] + option["secondary_opts"]:
            for given in [[]] if option["is_flag"] else [[value] for value in values(option)]:
                yield [*shortest, name, *given]


@pytest.mark.parametrize("released", _COMMANDS)
def test_every_argument_and_option_is_still_accepted(released):
    # click keeps the help option that a command first had, so it needs the program's settings.
    parent = click.Context(main, **main.context_settings)
    command = main.get_command(parent, released["name"])
    refused = {}
    for words in command_lines(released):
        try:
            command.make_context(released["name"], list(words), parent)
        except click.UsageError as error:
            refused[" ".join(words)] = error.format_message()
    assert refused == {}


@pytest.mark.parametrize("release", RELEASES)
def test_the_program_keeps_its_own_options(release):
    released = {
        name for option in recorded(release, "command_line")["params"] for name in option["opts"]
    }
    context = click.Context(main, **main.context_settings)
    assert released <= {name for p in main.get_params(context) for name in p.opts}


@pytest.mark.parametrize("source", ["file", "environment"])
@pytest.mark.parametrize(("key", "value"), _SETTINGS)
def test_every_setting_is_still_read(tmp_path, monkeypatch, key, value, source):
    if source == "file":
        (tmp_path / "config.toml").write_text(f"{key} = {json.dumps(value)}\n")
    else:
        monkeypatch.setenv(f"NTTBOT_{key.upper().replace('.', '__')}", str(value))
    read = attrgetter(key)(load_settings())
    assert (read.get_secret_value() if isinstance(read, SecretStr) else read) == value
