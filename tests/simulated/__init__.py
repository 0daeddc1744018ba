"""The real bot under SimCord. ``world`` is the fixture that the tests of the cogs use."""

from tests.simulated.messages import enabled, field, labels, match_id, moves, picture, text
from tests.simulated.world import World, open_world

__all__ = [
    "World",
    "enabled",
    "field",
    "labels",
    "match_id",
    "moves",
    "open_world",
    "picture",
    "text",
]
