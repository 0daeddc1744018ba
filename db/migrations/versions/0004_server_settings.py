"""More settings for a server."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("guilds", sa.Column("fair", sa.Boolean()))
    op.add_column("guilds", sa.Column("threads", sa.Boolean()))
    op.add_column("guilds", sa.Column("timezone", sa.Text()))
    op.add_column("guilds", sa.Column("puzzle_hour", sa.Integer()))
    op.add_column("guilds", sa.Column("puzzle_role_id", sa.BigInteger()))
    op.add_column("guilds", sa.Column("champion_role_id", sa.BigInteger()))
