import pytest

from bot.engine.engines import ENGINES, Engine
from bot.features.lessons.courses.catalogue import COURSES, LESSONS
from bot.games import GAMES, rules_for
from bot.render.boards import ARTISTS
from bot.terminal.games import CONSOLE_GAMES, ConsoleGame
from cogs.kit.keypads import KEYPADS
from tests.toy import artist
from tests.toy.course import COURSE
from tests.toy.keypad import NibbleKeypad
from tests.toy.rules import Nibble


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    """One entry for each layer, and nothing else."""
    console = ConsoleGame(("position", "side"), ("mouse", "rat"), "mouse", str)
    for table, entry in (
        (GAMES, Nibble()),
        (ENGINES, Engine("tests.toy.engine")),
        (ARTISTS, artist),
        (COURSES, COURSE),
        (KEYPADS, NibbleKeypad()),
        (CONSOLE_GAMES, console),
    ):
        monkeypatch.setitem(table, "toy", entry)
    for lesson in COURSE.lessons:  # Derived from COURSES at import, which is already past.
        monkeypatch.setitem(LESSONS, lesson.id, lesson)
    yield
    rules_for.cache_clear()
