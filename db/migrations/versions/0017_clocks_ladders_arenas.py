"""Clocks for a whole match, the ladder, rated puzzles, arenas, leagues and the front door."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("matches", sa.Column("first_taken", sa.BigInteger()))
    op.add_column("matches", sa.Column("second_taken", sa.BigInteger()))
    op.add_column("matches", sa.Column("rung", sa.Integer()))
    op.create_table(
        "ladders",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("beaten", sa.Integer(), nullable=False),
        sa.Column("changed_at", sa.BigInteger(), nullable=False),
    )
    op.add_column("preferences", sa.Column("game", sa.Text()))
    op.create_index("tournaments_stage", "tournaments", ["guild_id", "stage"])
    op.add_column(
        "matches",
        sa.Column("puzzle_missed", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.add_column("matches", sa.Column("puzzle_state", sa.Text()))
    op.create_table(
        "puzzle_records",
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("rating", sa.Integer()),
        sa.Column("played", sa.Integer()),
        sa.Column("solved", sa.Integer()),
        sa.Column("recent", sa.Text()),
        sa.Column("best_run", sa.Integer()),
    )
    op.create_table(
        "erasures",
        sa.Column("mark", sa.Text(), primary_key=True),
        sa.Column("erased_at", sa.BigInteger(), nullable=False),
    )
    op.add_column("tournaments", sa.Column("minutes", sa.Integer()))
    op.add_column("tournaments", sa.Column("every", sa.Text()))
    op.add_column("tournaments", sa.Column("began_at", sa.BigInteger()))
    op.add_column("tournaments", sa.Column("ends_at", sa.BigInteger()))
    op.add_column("tournament_entrants", sa.Column("ready_at", sa.BigInteger()))
    op.add_column("tournament_entrants", sa.Column("skips", sa.Text()))
    op.add_column("tournament_pairings", sa.Column("ended_at", sa.BigInteger()))
    op.add_column("tournament_pairings", sa.Column("effort", sa.Integer()))
    op.add_column(
        "matches", sa.Column("auto_format", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column(
        "matches", sa.Column("outgrew", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("standings", sa.Column("ranked_until", sa.BigInteger()))
    ranked = sa.text("ranked_until IS NOT NULL")
    op.create_index(
        "standings_ranked",
        "standings",
        ["guild_id", "season", "ranked_until"],
        sqlite_where=ranked,
        postgresql_where=ranked,
    )
    _rank_the_established()


def _rank_the_established() -> None:
    """The present season's ranks lapse by themselves when they are first read."""
    month = 30 * 86_400 * 10**6
    seat = (
        "SELECT m.changed_at FROM matches m WHERE m.{0}_id = standings.user_id"
        " AND m.status = 'finished' AND m.guild_id = standings.guild_id"
        " AND m.game = standings.game AND m.season = standings.season AND m.first_after IS NOT NULL"
    )
    theirs = f"({seat.format('first')} UNION ALL {seat.format('second')}) AS theirs"
    op.execute(
        f"UPDATE standings SET ranked_until = (SELECT MAX(changed_at) + {month} FROM {theirs})"
        f" WHERE board = 'ratings' AND (SELECT COUNT(*) FROM {theirs}) >= 10"
    )
    # An archived season is judged as of its last rated result.
    ended = sa.text(
        "SELECT s.guild_id, s.season, MAX(s.ranked_until) FROM standings s"
        " JOIN guilds g ON g.guild_id = s.guild_id"
        " WHERE s.season < g.season AND s.ranked_until IS NOT NULL GROUP BY s.guild_id, s.season"
    )
    for guild_id, season, last in op.get_bind().execute(ended).all():
        op.execute(
            f"UPDATE standings SET ranked_until = NULL WHERE guild_id = {guild_id}"
            f" AND season = {season} AND ranked_until <= {last - month}"
        )
    op.execute("UPDATE standings SET score = score + 1000000 WHERE ranked_until IS NOT NULL")
    op.execute("DELETE FROM score_counts WHERE board = 'ratings'")
    op.execute(
        "INSERT INTO score_counts (guild_id, game, board, season, score, players)"
        " SELECT guild_id, game, board, season, score, COUNT(*) FROM standings"
        " WHERE board = 'ratings' AND NOT removed AND NOT banned"
        " GROUP BY guild_id, game, board, season, score"
    )
