"""Discord finds a choice by what is typed of its name, so a released name must still find it."""

import json
from pathlib import Path

import pytest

from tests.manual.reference import commands

RELEASED = sorted(Path(__file__).parent.glob("*/commands.json"))


def choices_in(node, path=()):
    for choice in node.get("choices") or ():
        yield " ".join(path), node["name"], choice["value"], choice["name"]
    for option in node.get("options") or ():
        yield from choices_in(option, (*path, node["name"]))


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.parent.name)
def test_what_was_typed_for_a_choice_still_finds_it(released):
    named = {
        (command.qualified_name, option.name, choice.value): choice.name
        for group in commands().values()
        for command in group
        for option in command.parameters
        for choice in option.choices
    }
    old = [each for top in json.loads(released.read_text("utf-8")) for each in choices_in(top)]
    lost = {
        (option, name, named[command, option, value])
        for command, option, value, name in old
        if name.lower() not in named[command, option, value].lower()
    }
    assert old and not lost, sorted(lost)
