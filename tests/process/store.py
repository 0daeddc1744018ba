"""Plain SQL on the bot's database from outside, with none of the bot's own code."""

import asyncio
import sqlite3
from contextlib import closing

from psycopg import AsyncConnection
from psycopg.rows import dict_row

SECOND = 10**6
"""Stored times are in microseconds."""


async def sql(url, *statements):
    """Runs them as one transaction, and returns the rows of the last."""
    if not str(url).startswith("postgresql://"):
        return await asyncio.to_thread(_on_file, url, statements)
    async with await AsyncConnection.connect(url, row_factory=dict_row) as connection:
        cursors = [await connection.execute(statement) for statement in statements]
        return await cursors[-1].fetchall() if cursors[-1].description else []


def _on_file(path, statements):
    with closing(sqlite3.connect(path, timeout=30)) as connection, connection:
        connection.row_factory = sqlite3.Row
        answers = [connection.execute(statement).fetchall() for statement in statements]
        return [dict(row) for row in answers[-1]]


async def stored(url, match_id):
    (row,) = await sql(url, f"SELECT * FROM matches WHERE id = {match_id}")
    return row
