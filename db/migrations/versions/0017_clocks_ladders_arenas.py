"""Clocks for a whole match, the ladder, rated puzzles, arenas, leagues and the front door."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("matches", sa.Column("first_time_left", sa.BigInteger()))
    op.add_column("matches", sa.Column("second_time_left", sa.BigInteger()))
    op.add_column("matches", sa.Column("rung", sa.Integer()))
    op.create_table(
        "ladders",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("beaten", sa.Integer(), nullable=False),
        sa.Column("changed_at", sa.BigInteger(), nullable=False),
    )
