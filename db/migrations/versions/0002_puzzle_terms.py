"""A puzzle remembers its level, and whether it was begun after its day."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("matches", sa.Column("puzzle_level", sa.Text()))
    op.add_column(
        "matches", sa.Column("puzzle_late", sa.Boolean(), nullable=False, server_default=sa.false())
    )
