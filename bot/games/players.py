"""Who sits in a seat."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.text import Text


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Human:
    id: int
    name: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Computer:
    level: Level
    name: Text = field(default="", compare=False)
    """Where it plays a character."""


@dataclass(frozen=True, slots=True)
class Crowd:
    """Everyone in a channel, who move by a vote."""


Player = Human | Computer | Crowd

CROWD = Crowd()
ERASED = Human(0)
"""Takes the seat of someone who had their data erased."""


NO_SERVER = 0
"""Stands for the server's id where there is none. Such matches belong to shard 0."""
