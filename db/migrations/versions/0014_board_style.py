"""How a person wants boards shown."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("preferences", sa.Column("boards", sa.Text()))
