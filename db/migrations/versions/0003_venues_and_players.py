"""A match says what kind of venue and of players it has, and stores no English."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("matches", sa.Column("venue", sa.Text(), nullable=False, server_default="server"))
    op.execute("UPDATE matches SET venue = 'direct' WHERE guild_id = 0")
    for seat in ("first", "second"):
        op.add_column("matches", sa.Column(f"{seat}_kind", sa.Text()))
        op.execute(
            f"UPDATE matches SET {seat}_kind = "
            f"CASE WHEN {seat}_id IS NULL THEN 'computer' ELSE 'person' END "
            f"WHERE {seat}_name IS NOT NULL"
        )
        op.execute(f"UPDATE matches SET {seat}_name = '' WHERE {seat}_id = 0")
    op.add_column(
        "matches", sa.Column("announced", sa.Boolean(), nullable=False, server_default=sa.false())
    )
