"""What it takes to tell fair results from unfair ones."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column(
        "matches", sa.Column("untold", sa.Boolean(), nullable=False, server_default=sa.false())
    )
