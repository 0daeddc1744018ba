"""What it takes to tell fair results from unfair ones."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column(
        "matches", sa.Column("untold", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("tournaments", sa.Column("zone", sa.Text()))
    op.add_column(
        "tournament_entrants",
        sa.Column("moved", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.create_table(
        "last_boards",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("since", sa.BigInteger(), nullable=False),
    )
    op.create_index("last_boards_guild", "last_boards", ["guild_id"])
    op.drop_column("lessons", "in_sight")
    _note_who_moved()
    op.execute(
        "UPDATE tournament_entrants SET withdrawn = 'banned' WHERE withdrawn IS NULL"
        " AND tournament_id IN (SELECT id FROM tournaments WHERE stage = 'finished')"
        " AND EXISTS (SELECT 1 FROM bans b WHERE b.guild_id = tournament_entrants.guild_id"
        " AND b.user_id = tournament_entrants.user_id)"
    )


def _note_who_moved() -> None:
    connection, moved = op.get_bind(), set[tuple[int, int]]()
    played = sa.text(
        "SELECT p.tournament_id, p.first_entrant, p.second_entrant, m.leg, m.moves, m.preset"
        " FROM tournament_pairings p JOIN matches a ON a.id = p.series_id"
        " JOIN matches m ON m.id IN (a.id, a.other_leg_id)"
    )
    for tournament, first, second, leg, moves, preset in connection.execute(played):
        seats = (second, first) if leg == 2 else (first, second)
        moved |= {(tournament, seats[index % 2]) for index in range(preset, len(moves.split()))}
    note = sa.text(
        "UPDATE tournament_entrants SET moved = true WHERE tournament_id = :id AND number = :number"
    )
    for tournament, number in moved:
        connection.execute(note, {"id": tournament, "number": number})
