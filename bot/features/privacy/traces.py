"""What an erased person leaves in Discord that nothing stored accounts for any more."""

from dataclasses import dataclass
from typing import NamedTuple


class Posted(NamedTuple):
    guild_id: int
    channel_id: int
    message_id: int


class HeldRole(NamedTuple):
    guild_id: int
    user_id: int
    role_id: int


@dataclass(frozen=True, slots=True)
class Traces:
    messages: tuple[Posted, ...]
    """To be deleted, newest first."""
    roles: tuple[HeldRole, ...]
    """To be taken away."""
