"""Which servers, and so which rows, belong to a gateway connection."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Table


@dataclass(frozen=True, slots=True)
class Shard:
    """The servers that one gateway connection serves. Direct messages belong to shard 0."""

    id: int
    count: int

    def holds(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.count == self.id


def on_shard(table: Table, shard: Shard) -> ColumnElement[bool]:
    """``Shard.holds`` in SQL."""
    return table.c.guild_id // 2**22 % shard.count == shard.id
