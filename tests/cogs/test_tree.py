"""The commands as Discord is given them, and the places in which a game is registered."""

from importlib import import_module

from bot.engine.engines import ENGINES
from bot.features.lessons.courses.catalogue import COURSES
from bot.games import GAMES
from bot.render.boards import ARTISTS
from bot.text import Message
from cogs.kit.keypads import KEYPADS


def test_every_game_is_registered_in_every_layer():
    assert [keypad.options.game for keypad in KEYPADS.values()] == list(KEYPADS) == list(GAMES)
    assert list(ARTISTS) == list(ENGINES) == list(COURSES) == list(GAMES)
    for engine in ENGINES.values():
        assert import_module(f"{engine.package}.solver").create
        assert import_module(f"{engine.package}.puzzles").recipe
        assert import_module(f"{engine.package}.starts").candidates


async def test_every_description_is_a_message(world):
    described = []
    for command in world.bot.tree.walk_commands():
        described.append(command._locale_description)
        described += [option.locale_description for option in getattr(command, "parameters", ())]
    assert len(described) > 100
    assert [d for d in described if not isinstance(d.extras.get("text"), Message)] == []
