"""One table for all that is owed to Discord."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

_MINUTE = 60 * 10**6
_ID = "CAST(id AS TEXT)"
_MOVER = (
    "CASE WHEN moves = '' THEN 0 ELSE (length(moves) - length(replace(moves, ' ', '')) + 1) % 2 END"
)
_WARNED_AHEAD = "CASE clock WHEN '1 hour' THEN 10 WHEN '1 day' THEN 180 WHEN '3 days' THEN 720 END"
_MINUTES = (
    "CASE clock WHEN '1 minute' THEN 1 WHEN '5 minutes' THEN 5 WHEN '1 hour' THEN 60"
    " WHEN '1 day' THEN 1440 ELSE 4320 END"
)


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
        sqlite_with_rowid=False,
    )
    op.create_index("outbox_due", "outbox", ["due_at"])
    op.add_column(
        "matches", sa.Column("unshown", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column(
        "notices", sa.Column("sent_at", sa.BigInteger(), nullable=False, server_default="0")
    )
    _owe_boards()
    _owe_notices()
    _tournaments()
    posting, due = "guilds WHERE puzzle_channel_id IS NOT NULL", "COALESCE(puzzles_due, 0)"
    _owe(posting, "puzzle-day", "CAST(guild_id AS TEXT)", "0", due, serial="0")
    op.drop_index("guilds_puzzles")
    op.drop_column("guilds", "puzzles_due")
    op.drop_index("matches_due")
    op.drop_index("matches_changed")
    for name in ("due_at", "reminded", "announced", "thread_id"):
        op.drop_column("matches", name)
    for name in ("first_told_at", "first_owed", "second_told_at", "second_owed"):
        op.drop_column("matches", name)
    running = sa.text("deadline IS NOT NULL")
    op.create_index(
        "matches_deadline", "matches", ["deadline"], sqlite_where=running, postgresql_where=running
    )


def _owe(
    rows: str,
    kind: str,
    subject: str,
    channel: str,
    due: str,
    detail: str = "''",
    serial: str = "version",
) -> None:
    """The arguments are SQL. Of several rows for one subject, the first stands."""
    op.execute(
        "INSERT INTO outbox (kind, subject, guild_id, channel_id, due_at, detail, tries, serial)"
        f" SELECT '{kind}', {subject}, guild_id, {channel}, {due}, {detail}, 0, {serial}"
        f" FROM {rows} ON CONFLICT DO NOTHING"
    )


def _of_matches(
    kind: str, subject: str, channel: str, due: str, where: str, detail: str = "''"
) -> None:
    _owe(f"matches WHERE {where}", kind, subject, channel, due, detail)


def _owe_boards() -> None:
    # A change in the last minute of the last run may never have been shown.
    recent = f"changed_at >= (SELECT COALESCE(MAX(seen_at), 0) FROM heartbeats) - {_MINUTE}"
    computers_turn = f"CASE {_MOVER} WHEN 0 THEN first_kind ELSE second_kind END = 'computer'"
    waiting = f"status = 'live' AND (deadline IS NULL OR {computers_turn})"
    _of_matches("board", _ID, "channel_id", "changed_at", waiting)
    _of_matches(
        "board",
        _ID,
        "channel_id",
        "changed_at",
        f"status = 'finished' AND ({recent} OR due_at > 0)",
    )
    _of_matches("board", _ID, "channel_id", "changed_at", "status = 'closed'")
    retried = f"{recent} OR due_at < deadline"
    _of_matches(
        "redraw",
        _ID,
        "channel_id",
        "changed_at",
        f"status = 'live' AND NOT ({waiting}) AND ({retried})",
    )
    _of_matches("closed", _ID, "0", f"changed_at + {24 * 60 * _MINUTE}", "status = 'closed'")
    thread, after = "CAST(thread_id AS TEXT)", f"changed_at + {_MINUTE}"
    _of_matches("thread", thread, "0", after, "thread_id IS NOT NULL AND reason IS NOT NULL")
    op.execute(
        f"UPDATE matches SET deadline = changed_at + CAST({_MINUTES} AS BIGINT) * {_MINUTE}"
        " WHERE status = 'live' AND deadline IS NULL"
    )


def _owe_notices() -> None:
    for number, seat in enumerate(("first", "second")):
        subject, seen, told = f"{_ID} || ' {number}'", f"{seat}_seen_at", f"{seat}_told_at"
        due = f"CASE WHEN {seen} > changed_at - {2 * _MINUTE} THEN {2 * _MINUTE} ELSE 0 END"
        owed = f"{seat}_owed IS NOT NULL AND (leg IS NULL OR leg = 2 OR other_leg_id IS NULL)"
        _of_matches("notice", subject, "channel_id", f"changed_at + {due}", owed, f"{seat}_owed")
        _of_matches("notice", subject, "channel_id", seen, f"{seen} >= {told}", "'answered'")
        warning = f"deadline - CAST({_WARNED_AHEAD} AS BIGINT) * {_MINUTE}"
        unwarned = f"status = 'live' AND NOT reminded AND {_MOVER} = {number}"
        _of_matches(
            "notice", subject, "channel_id", warning, f"{unwarned} AND {warning} > 0", "'warning'"
        )
        op.execute(
            f"UPDATE notices SET sent_at = COALESCE((SELECT MAX({told}) FROM matches"
            f" WHERE {seat}_id = notices.user_id AND notices.series_id IN (id, other_leg_id)),"
            " sent_at)"
        )


def _tournaments() -> None:
    def owe(kind: str, subject: str, channel: str, due: str, where: str) -> None:
        _owe(f"tournaments WHERE {where}", kind, subject, channel, due, serial="0")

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
