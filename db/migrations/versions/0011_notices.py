"""Notices and threads."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for seat in ("first", "second"):
        op.add_column("matches", sa.Column(f"{seat}_seen_at", sa.BigInteger()))
        op.add_column("matches", sa.Column(f"{seat}_told_at", sa.BigInteger()))
        op.add_column("matches", sa.Column(f"{seat}_owed", sa.Text()))
    op.add_column("matches", sa.Column("thread_id", sa.BigInteger()))
    op.create_table(
        "notices",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("series_id", sa.BigInteger(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("direct", sa.Boolean(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
    )
