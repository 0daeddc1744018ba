"""Every complete slash command in the manual is typed as it is written, and the bot takes it."""

import re
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from discord import AppCommandOptionType as Type

from cogs.delivery.boundary import Boundary
from tests.manual import reference
from tests.manual.test_manual import PAGES
from tests.simulated import text
from tests.simulated.tournaments import role_manager

GROUPS = reference.commands()
COMMANDS = {command.qualified_name: command for group in GROUPS.values() for command in group}
LEFT_OPEN = {"/ntt-admin settings language:", "/preferences set language:"}
"""The reader fills in the value."""


def shown(page):
    """Those in backticks, and those on a line of their own in a block."""
    command = rf"/(?:{'|'.join(GROUPS)})(?: [^`\n]*)?"
    found = re.findall(rf"(?m)`({command})`|^ *({command})$", page.read_text(encoding="utf-8"))
    return [inline or block for inline, block in found]


def split(typed):
    """The command, and each option's text. Words with no name go to the first option."""
    name = next(name for name in COMMANDS if f"{typed} ".startswith(f"/{name} "))
    command = COMMANDS[name]
    unnamed, *named = re.split(r" ([a-z_]+):", typed.removeprefix(f"/{name}"))
    options = dict(zip(named[::2], named[1::2], strict=True))
    if unnamed:
        options[command.parameters[0].name] = unnamed.strip()
    return command, options


def is_only_a_name(typed):
    """Of a group, or of a command that cannot be sent without options."""
    if command := COMMANDS.get(typed[1:]):
        return any(option.required for option in command.parameters)
    return typed[1:] in GROUPS


SHOWN = {typed for page in PAGES for typed in shown(page)}
EXAMPLES = sorted(typed for typed in SHOWN - LEFT_OPEN if not is_only_a_name(typed))


def value_of(option, written, mentions):
    """What Discord's app sends. Typing a choice's name, or how it begins, picks that choice."""
    if option.choices:
        names = {choice.name.lower(): choice.value for choice in option.choices}
        if written.lower() in names:
            return names[written.lower()]
        begun = [value for name, value in names.items() if name.startswith(written.lower())]
        assert len(begun) == 1, f"{written} does not pick one of {list(names)}"
        return begun[0]
    if option.type is Type.boolean:
        return {"True": True, "False": False}[written]
    if option.type is Type.integer:
        return int(written)
    return written if option.type is Type.string else mentions[written]


async def prepare(world, member, command, options):
    """Whatever the page takes for granted."""
    match command.qualified_name.split():
        case [_, "board"] if "match" in options:
            with closing(sqlite3.connect(world.settings.database.url)) as file, file:
                file.execute("DELETE FROM sqlite_sequence WHERE name = 'matches'")
                last = options["match"] - 1
                file.execute("INSERT INTO sqlite_sequence VALUES ('matches', ?)", [last])
            await world.start()
        case [game, "move" | "board"]:
            await world.start(game, first=member)
        case [_, "review"]:
            await world.won(first=member)
        case ["tournament", "show" | "leave" | "cancel"]:
            card = await world.slash(member, "tournament create", game="ntt", format="swiss")
            await world.click(member, card, "Join")


def test_examples_are_found_in_sentences_and_in_both_kinds_of_block():
    assert {
        "/ntt ai hard",
        "/tactix open board:cross",
        "/preferences set language:Deutsch",
    } <= set(EXAMPLES)
    assert LEFT_OPEN <= SHOWN


@pytest.mark.parametrize("typed", EXAMPLES)
async def test_the_bot_takes_the_example(world, typed):
    member, champion = await role_manager(world)
    mentions = {
        "@Bob": world.bob,
        "@friend": world.bob,
        "@Champion": champion,
        "@Puzzlers": world.guild.create_role("Puzzlers", mentionable=True),
        "#puzzles": world.guild.create_text_channel("puzzles"),
    }
    await world.env.settle()
    command, written = split(typed)
    declared = {option.name: option for option in command.parameters}
    options = {name: value_of(declared[name], words, mentions) for name, words in written.items()}
    world.users_text += [written[name] for name in ("name", "note") if name in written]
    await prepare(world, member, command, options)

    # Every refusal and every failure passes through here.
    watched = patch.object(Boundary, "apologise", autospec=True, side_effect=Boundary.apologise)
    with watched as sorry:
        answer = await world.slash(member, command.qualified_name, **options)

    assert not sorry.called, text(answer)
    assert text(answer)
