"""Progress in the lessons, posted problems, and attempts at them."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "lessons",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("lesson", sa.Text(), primary_key=True),
        sa.Column("place", sa.Text()),
        sa.Column("passed", sa.Boolean(), nullable=False),
        sa.Column("changed_at", sa.BigInteger(), nullable=False),
        sa.Column("in_sight", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "problems",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("venue", sa.Text(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("moves", sa.Text(), nullable=False),
        sa.Column("first_mark", sa.Text(), nullable=False),
        sa.Column("goal", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("problems_guild", "problems", ["guild_id"])
    op.create_index("problems_user", "problems", ["user_id"])
    op.add_column("matches", sa.Column("problem_id", sa.BigInteger()))
    op.add_column("matches", sa.Column("problem_goal", sa.Text()))
    attempts = sa.text("problem_id IS NOT NULL")
    op.create_index(
        "matches_problem",
        "matches",
        ["problem_id"],
        sqlite_where=attempts,
        postgresql_where=attempts,
    )
