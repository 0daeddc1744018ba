"""The translated commands that one start keeps for the next."""

import shutil

import pytest

from bot.text import ENGLISH, catalogues
from cogs.delivery import translator
from cogs.delivery.translator import localised


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(translator, "user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache"


def in_german(commands):
    return commands[0]["description_localizations"].get("de")


async def test_the_next_start_reads_no_catalogue(world, cache, monkeypatch):
    first = await localised(world.bot.tree)
    monkeypatch.delattr(catalogues, "read")
    assert in_german(first) and await localised(world.bot.tree) == first


async def test_a_changed_catalogue_is_read(world, cache, tmp_path, monkeypatch):
    folder = shutil.copytree(catalogues.FOLDER, tmp_path / "text" / "locales")
    monkeypatch.setattr(catalogues, "FOLDER", folder)
    assert in_german(await localised(world.bot.tree))
    monkeypatch.setattr(catalogues, "read", lambda code: ENGLISH)
    with (folder / "de.po").open("a") as file:
        file.write("# Changed.\n")
    assert not in_german(await localised(world.bot.tree))


async def test_changed_commands_are_translated_anew(world, cache):
    before = await localised(world.bot.tree)
    world.bot.tree.remove_command(before[0]["name"])
    assert await localised(world.bot.tree) == before[1:]


async def test_a_file_that_was_cut_short_is_written_anew(world, cache):
    first = await localised(world.bot.tree)
    (kept,) = cache.rglob("*.json")
    whole = kept.read_bytes()
    kept.write_bytes(whole[:1000])
    assert await localised(world.bot.tree) == first and kept.read_bytes() == whole


async def test_a_cache_folder_that_cannot_be_made_is_done_without(world, cache):
    cache.touch()
    assert in_german(await localised(world.bot.tree))
