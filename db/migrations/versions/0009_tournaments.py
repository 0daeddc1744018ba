"""Tournaments, with their entrants and pairings."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("name", sa.Text()),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("clock", sa.Text(), nullable=False),
        sa.Column("fresh", sa.Boolean(), nullable=False),
        sa.Column("legs", sa.Integer(), nullable=False),
        sa.Column("weekly", sa.Boolean(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("rounds_asked", sa.Integer()),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("starts_at", sa.BigInteger()),
        sa.Column("first_start", sa.BigInteger()),
        sa.Column("too_few", sa.Boolean(), nullable=False),
        sa.Column("podium_pinged", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("podium_posted", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger()),
        sa.Column("due_at", sa.BigInteger()),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tournament_entrants",
        sa.Column("tournament_id", sa.BigInteger(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("first_round", sa.Integer(), nullable=False),
        sa.Column("withdrawn", sa.Text()),
        sa.Column("place", sa.Integer()),
        sa.Column("role_id", sa.BigInteger()),
    )
    op.create_table(
        "tournament_pairings",
        sa.Column("tournament_id", sa.BigInteger(), primary_key=True),
        sa.Column("round", sa.Integer(), primary_key=True),
        sa.Column("board", sa.Integer(), primary_key=True),
        sa.Column("replay", sa.Integer(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("first_entrant", sa.Integer(), nullable=False),
        sa.Column("second_entrant", sa.Integer()),
        sa.Column("result", sa.Text()),
        sa.Column("series_id", sa.BigInteger()),
    )
    op.create_index("tournaments_guild", "tournaments", ["guild_id"])
    op.create_index("tournaments_due", "tournaments", ["due_at"])
    op.create_index("tournament_entrants_user", "tournament_entrants", ["user_id"])
    op.create_index("tournament_entrants_guild", "tournament_entrants", ["guild_id", "place"])
    op.create_index("tournament_pairings_series", "tournament_pairings", ["series_id"])
    op.create_index("tournament_pairings_guild", "tournament_pairings", ["guild_id"])
