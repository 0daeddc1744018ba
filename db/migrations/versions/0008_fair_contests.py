"""Dice, fresh starts and series."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for column in (
        sa.Column("rolls", sa.Text(), nullable=False, server_default=""),
        sa.Column("fresh", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("start_key", sa.Text()),
        sa.Column("leg", sa.Integer()),
        sa.Column("other_leg_id", sa.BigInteger()),
        sa.Column("earlier_winner", sa.Integer()),
        sa.Column("edge", sa.Double(), nullable=False, server_default="0"),
        sa.Column("result", sa.Text()),
    ):
        op.add_column("matches", column)
    # Moves are divided by spaces, so both have moved where there are more spaces than preset moves.
    op.execute(
        "UPDATE matches SET result = "
        "CASE winner WHEN 0 THEN 'first' WHEN 1 THEN 'second' ELSE 'draw' END "
        "WHERE reason IN ('played-out', 'resigned', 'timed-out') "
        "AND length(moves) - length(replace(moves, ' ', '')) > preset"
    )
