"""One table for all that is owed to Discord."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "outbox",
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("subject", sa.Text(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("failing_since", sa.BigInteger()),
        sa.Column("serial", sa.BigInteger(), nullable=False),
    )
    op.create_index("outbox_due", "outbox", ["due_at"])
    _tournaments()


def _tournaments() -> None:
    def owe(kind: str, subject: str, channel: str, due: str, where: str) -> None:
        op.execute(
            "INSERT INTO outbox"
            " (kind, subject, guild_id, channel_id, due_at, detail, tries, serial)"
            f" SELECT '{kind}', {subject}, guild_id, {channel}, {due}, '', 0, 0"
            f" FROM tournaments WHERE {where}"
        )

    own, finished = "CAST(id AS TEXT)", "stage = 'finished'"
    due, untold = "due_at IS NOT NULL", f"{finished} AND NOT podium_posted"
    # A step works out the places of a finished one again.
    owe("tournament-step", own, "0", "COALESCE(due_at, ended_at)", f"{due} OR {finished}")
    owe("tournament-poster", own, "channel_id", "created_at", due)
    owe("tournament-news", f"{own} || ' podium'", "channel_id", "ended_at", untold)
    server = "CAST(guild_id AS TEXT)"
    owe("champion-role", server, "0", "MIN(ended_at)", f"{untold} GROUP BY guild_id")
    op.drop_index("tournaments_due", "tournaments")
    for column in ("due_at", "podium_pinged", "podium_posted"):
        op.drop_column("tournaments", column)
    op.execute(
        "UPDATE tournament_pairings SET result = NULL WHERE series_id IN (SELECT id FROM matches)"
        " AND result IN ('first-won', 'second-won', 'drawn')"
    )
    # A level series that was counted as a forfeit stays one, or a final would lose its winner.
    op.execute(
        "UPDATE tournament_pairings SET series_id = NULL"
        " WHERE result IN ('first-forfeited', 'second-forfeited')"
        f" AND tournament_id IN (SELECT id FROM tournaments WHERE {finished})"
        " AND series_id IN (SELECT other_leg_id FROM matches WHERE leg = 2 AND result = 'draw')"
    )
