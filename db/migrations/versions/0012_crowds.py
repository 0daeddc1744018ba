"""A channel against the computer."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column("matches", sa.Column("vote_time", sa.Text()))
    op.add_column(
        "matches",
        sa.Column("vote_waiting", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.create_table(
        "crowd_starters",
        sa.Column("match_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
    )
    op.create_index("crowd_starters_user", "crowd_starters", ["user_id"])
    op.create_table(
        "crowd_votes",
        sa.Column("match_id", sa.BigInteger(), primary_key=True),
        sa.Column("turn", sa.Integer(), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("move", sa.Text(), nullable=False),
    )
    op.create_index("crowd_votes_user", "crowd_votes", ["user_id"])
