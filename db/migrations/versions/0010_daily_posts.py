"""When a daily post is due, days that a change of time zone touched, and clean solves."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_PUZZLES = "board = 'puzzles'"
_CLEAN_SOLVES = f"""
    SELECT guild_id, game, user_id, entry, (
        SELECT count(*) FROM matches m
        WHERE (m.first_id = s.user_id OR m.second_id = s.user_id)
        AND m.status = 'finished' AND m.guild_id = s.guild_id AND m.game = s.game
        AND m.puzzle_day IS NOT NULL AND m.winner = m.host AND m.slips = ''
        AND NOT m.assisted AND NOT m.puzzle_late
    ) FROM standings s WHERE {_PUZZLES}
"""


def upgrade() -> None:
    op.add_column("guilds", sa.Column("puzzles_due", sa.BigInteger()))
    op.add_column("guilds", sa.Column("earliest_day", sa.Date()))
    op.add_column("guilds", sa.Column("short_days", sa.Text()))
    op.execute("UPDATE guilds SET puzzles_due = 0 WHERE puzzle_channel_id IS NOT NULL")
    op.drop_index("guilds_puzzles", "guilds")
    op.create_index("guilds_puzzles", "guilds", ["puzzles_due"])
    daily = sa.text("puzzle_day IS NOT NULL")
    op.create_index(
        "matches_daily",
        "matches",
        ["guild_id", "puzzle_day"],
        sqlite_where=daily,
        postgresql_where=daily,
    )
    _rank_clean_solves()


def _rank_clean_solves() -> None:
    connection = op.get_bind()
    rescore = sa.text(
        f"UPDATE standings SET score = :score, entry = :entry WHERE {_PUZZLES} "
        "AND guild_id = :guild AND game = :game AND season = 0 AND user_id = :player"
    )
    for guild, game, player, stored, clean in connection.execute(sa.text(_CLEAN_SOLVES)).all():
        entry = json.loads(stored)
        entry["clean"] = min(clean, entry["solved"])
        score = entry["solved"] * 10**6 + entry["clean"]
        whose = {"guild": guild, "game": game, "player": player}
        connection.execute(rescore, whose | {"score": score, "entry": json.dumps(entry)})
    op.execute(f"DELETE FROM score_counts WHERE {_PUZZLES}")
    op.execute(
        "INSERT INTO score_counts (guild_id, game, board, season, score, players) "
        f"SELECT guild_id, game, board, season, score, count(*) FROM standings WHERE {_PUZZLES} "
        "AND NOT removed AND NOT banned GROUP BY guild_id, game, board, season, score"
    )
