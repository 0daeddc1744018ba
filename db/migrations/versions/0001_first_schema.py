"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "guilds",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("theme", sa.Text()),
        sa.Column("clock", sa.Text()),
        sa.Column("reminders", sa.Boolean()),
        sa.Column("pictures", sa.Boolean()),
        sa.Column("season", sa.Integer()),
        sa.Column("puzzle_channel_id", sa.BigInteger()),
        sa.Column("puzzles_posted", sa.Date()),
        sa.Column("joined", sa.Boolean()),
        sa.Column("left_at", sa.BigInteger()),
        sa.PrimaryKeyConstraint("guild_id"),
    )
    op.create_index("guilds_left", "guilds", ["left_at"])
    op.create_index("guilds_puzzles", "guilds", ["puzzles_posted"])
    op.create_table(
        "heartbeats",
        sa.Column("shard_count", sa.Integer(), nullable=False),
        sa.Column("shard_id", sa.Integer(), nullable=False),
        sa.Column("seen_at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("shard_count", "shard_id"),
    )
    op.create_table(
        "matches",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("first_id", sa.BigInteger()),
        sa.Column("first_name", sa.Text()),
        sa.Column("second_id", sa.BigInteger()),
        sa.Column("second_name", sa.Text()),
        sa.Column("host", sa.Integer(), nullable=False),
        sa.Column("by_lot", sa.Boolean(), nullable=False),
        sa.Column("first_mark", sa.Text(), nullable=False),
        sa.Column("moves", sa.Text(), nullable=False),
        sa.Column("preset", sa.Integer(), nullable=False),
        sa.Column("clock", sa.Text()),
        sa.Column("stakes", sa.Text(), nullable=False),
        sa.Column("assisted", sa.Boolean(), nullable=False),
        sa.Column("undo_by", sa.Integer()),
        sa.Column("deadline", sa.BigInteger()),
        sa.Column("reminded", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("winner", sa.Integer()),
        sa.Column("season", sa.Integer()),
        sa.Column("first_before", sa.Integer()),
        sa.Column("first_after", sa.Integer()),
        sa.Column("second_before", sa.Integer()),
        sa.Column("second_after", sa.Integer()),
        sa.Column("rematch_id", sa.BigInteger()),
        sa.Column("puzzle_day", sa.Date()),
        sa.Column("slips", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("changed_at", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("matches_changed", "matches", ["changed_at"])
    op.create_index(
        "matches_due",
        "matches",
        ["due_at"],
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_index("matches_first", "matches", ["first_id", "status", "guild_id"])
    op.create_index("matches_guild", "matches", ["guild_id", "status"])
    op.create_index("matches_second", "matches", ["second_id", "status", "guild_id"])
    op.create_table(
        "score_counts",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("season", sa.Integer(), nullable=False),
        sa.Column("score", sa.BigInteger(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "game", "board", "season", "score"),
    )
    op.create_table(
        "standings",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("season", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("score", sa.BigInteger(), nullable=False),
        sa.Column("entry", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "game", "board", "season", "user_id"),
    )
    op.create_index(
        "standings_order", "standings", ["guild_id", "game", "board", "season", "score", "user_id"]
    )
    op.create_index("standings_user", "standings", ["user_id"])
