"""The tables as the newest migration leaves them. A test holds the two equal.

Rows with a ``guild_id`` are purged with their server. A table whose ``info`` has "personal" holds
rows about the person ``user_id``, which are exported under that name and erased with them,
unless it also has "outlasts_erasure".
"""

from datetime import UTC, datetime, timedelta

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Dialect,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
    text,
)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MICROSECOND = timedelta(microseconds=1)


class Instant(TypeDecorator[datetime]):
    """Microseconds since 1970, which both databases add and compare alike."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else (value - _EPOCH) // MICROSECOND

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _EPOCH + timedelta(microseconds=value)


class Span(TypeDecorator[timedelta]):
    """In microseconds."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: timedelta | None, dialect: Dialect) -> int | None:
        return None if value is None else value // MICROSECOND

    def process_result_value(self, value: int | None, dialect: Dialect) -> timedelta | None:
        return None if value is None else value * MICROSECOND


def _sparse(name: str, filled: str, *columns: str) -> Index:
    """An index of only those rows in which one column is ``filled``."""
    where = text(f"{filled} IS NOT NULL")
    return Index(name, *columns, sqlite_where=where, postgresql_where=where)


metadata = MetaData()

matches = Table(
    "matches",
    metadata,
    # Ids are never used again, because posted buttons hold them.
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("game", Text, nullable=False),
    Column("variant", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("status", Text, nullable=False),
    # A person has an id and a name. The computer has no id, and its level for a name.
    Column("first_id", BigInteger),
    Column("first_name", Text),
    Column("second_id", BigInteger),
    Column("second_name", Text),
    Column("host", Integer, nullable=False),
    Column("by_lot", Boolean, nullable=False),
    Column("first_mark", Text, nullable=False),
    Column("moves", Text, nullable=False),
    Column("preset", Integer, nullable=False),
    Column("clock", Text),
    Column("stakes", Text, nullable=False),
    Column("assisted", Boolean, nullable=False),
    Column("undo_by", Integer),
    Column("deadline", Instant),
    Column("reason", Text),
    Column("winner", Integer),
    Column("season", Integer),
    Column("first_before", Integer),
    Column("first_after", Integer),
    Column("second_before", Integer),
    Column("second_after", Integer),
    Column("rematch_id", BigInteger),
    Column("puzzle_day", Date),
    Column("slips", Text, nullable=False, info={"blank": ""}),
    Column("version", Integer, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("changed_at", Instant, nullable=False),
    Column("puzzle_level", Text),
    Column("puzzle_late", Boolean, nullable=False, server_default=false()),
    Column("venue", Text, nullable=False, server_default="server"),
    # Empty for the seat that an open challenge leaves free.
    Column("first_kind", Text),
    Column("second_kind", Text),
    # Of an attempt at a posted problem, which may outlive the problem.
    Column("problem_id", BigInteger),
    Column("problem_goal", Text),
    _sparse("matches_problem", "problem_id", "problem_id"),
    Column("rolls", Text, nullable=False, server_default=""),
    Column("fresh", Boolean, nullable=False, server_default=false()),
    Column("start_key", Text),
    Column("leg", Integer),
    Column("other_leg_id", BigInteger),
    Column("earlier_winner", Integer),
    Column("edge", Double, nullable=False, server_default="0"),
    # Of the whole series, on its last leg: first, second or draw. Empty if it was not contested.
    Column("result", Text),
    Column("first_seen_at", Instant),
    Column("second_seen_at", Instant),
    Column("vote_time", Text),
    Column("vote_waiting", Boolean, nullable=False, server_default=false()),
    Column("language", Text),
    Column("untold", Boolean, nullable=False, server_default=false()),
    Column("unshown", Boolean, nullable=False, server_default=false()),
    Column("first_taken", Span),
    Column("second_taken", Span),
    # Of a match on the ladder.
    Column("rung", Integer),
    # A daily puzzle with too many wrong tries for a streak.
    Column("puzzle_missed", Boolean, nullable=False, server_default=false(), info={"blank": False}),
    # Of a rated puzzle or a run, as JSON.
    Column("puzzle_state", Text, info={"blank": None}),
    Column("auto_format", Boolean, nullable=False, server_default=false()),
    Column("outgrew", Boolean, nullable=False, server_default=false()),
    # Of a rated result: the exact ratings behind it, as ``bot.features.ratings.skills`` has them.
    Column("skills", Text),
    _sparse("matches_rated", "skills", "guild_id", "game", "season", "changed_at", "id"),
    # Every typed move asks for its channel's crowd matches.
    _sparse("matches_crowds", "vote_time", "guild_id", "status", "channel_id"),
    Index("matches_first", "first_id", "status", "guild_id"),
    Index("matches_second", "second_id", "status", "guild_id"),
    Index("matches_guild", "guild_id", "status"),
    _sparse("matches_daily", "puzzle_day", "guild_id", "puzzle_day"),
    _sparse("matches_deadline", "deadline", "deadline"),
    sqlite_autoincrement=True,
)

standings = Table(
    "standings",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("board", Text, primary_key=True),
    Column("season", Integer, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("score", BigInteger, nullable=False),
    # The leaderboard's own kind of entry, as JSON.
    Column("entry", Text, nullable=False),
    # Either hides the row, which is still kept up to date. The next result ends a removal.
    Column("removed", Boolean, nullable=False, server_default=false()),
    Column("banned", Boolean, nullable=False, server_default=false()),
    # While a rating is ranked, which also lifts its score above all the others.
    Column("ranked_until", Instant),
    Index("standings_order", "guild_id", "game", "board", "season", "score", "user_id"),
    _sparse("standings_ranked", "ranked_until", "guild_id", "season", "ranked_until"),
    Index("standings_user", "user_id"),
)

# How many listed players hold each score, so that a rank costs no more among 100,000 players.
score_counts = Table(
    "score_counts",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("board", Text, primary_key=True),
    Column("season", Integer, primary_key=True),
    Column("score", BigInteger, primary_key=True),
    Column("players", Integer, nullable=False),
)

bans = Table(
    "bans",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    info={"personal": "bans", "outlasts_erasure": True},
)

# A block belongs to whoever made it, so the blocked person can neither see it nor erase it.
blocks = Table(
    "blocks",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("blocked_id", BigInteger, primary_key=True),
    info={"personal": "blocks"},
)

# An empty setting means the default.
guilds = Table(
    "guilds",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("theme", Text),
    Column("clock", Text),
    Column("reminders", Boolean),
    Column("pictures", Boolean),
    Column("season", Integer),
    Column("puzzle_channel_id", BigInteger),
    # The last day whose puzzles were posted.
    Column("puzzles_posted", Date),
    # Whether the bot is a member, which it is not where only its commands are installed.
    Column("joined", Boolean),
    Column("left_at", Instant),
    Column("fair", Boolean),
    Column("threads", Boolean),
    Column("timezone", Text),
    Column("puzzle_hour", Integer),
    Column("puzzle_role_id", BigInteger),
    Column("champion_role_id", BigInteger),
    Column("earliest_day", Date),
    Column("short_days", Text),
    Column("language", Text),
    Column("locale", Text),
    Index("guilds_left", "left_at"),
)

# The one notice that stands for a player in a series that is under way.
notices = Table(
    "notices",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("series_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("direct", Boolean, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, nullable=False),
    Column("sent_at", Instant, nullable=False, server_default="0"),
    info={"personal": "notices"},
)

# An empty preference means the default.
preferences = Table(
    "preferences",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("turns", Text),
    Column("dm_closed_at", Instant),
    Column("language", Text),
    Column("locale", Text),
    Column("boards", Text),
    Column("game", Text),
    info={"personal": "preferences"},
)

# A person's progress in each lesson that they have opened, in whichever server.
lessons = Table(
    "lessons",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("place", Text),
    Column("passed", Boolean, nullable=False),
    Column("changed_at", Instant, nullable=False),
    info={"personal": "lessons"},
)

# The board that a person last used, for each game: a match, a lesson or whatever ``kind`` says.
last_boards = Table(
    "last_boards",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("since", Instant, nullable=False),
    Index("last_boards_guild", "guild_id"),
    info={"personal": "last_boards"},
)

problems = Table(
    "problems",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("venue", Text, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    # Its author.
    Column("user_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("variant", Text, nullable=False),
    Column("moves", Text, nullable=False),
    Column("first_mark", Text, nullable=False),
    Column("goal", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("language", Text),
    Index("problems_guild", "guild_id"),
    Index("problems_user", "user_id"),
    info={"personal": "problems"},
    sqlite_autoincrement=True,
)

tournaments = Table(
    "tournaments",
    metadata,
    # Ids are never used again, because posted buttons hold them.
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("name", Text),
    Column("game", Text, nullable=False),
    Column("variant", Text, nullable=False),
    Column("clock", Text, nullable=False),
    Column("fresh", Boolean, nullable=False),
    Column("legs", Integer, nullable=False),
    Column("weekly", Boolean, nullable=False),
    Column("format", Text, nullable=False),
    Column("rounds_asked", Integer),
    Column("stage", Text, nullable=False),
    Column("starts_at", Instant),
    Column("first_start", Instant),
    Column("too_few", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("ended_at", Instant),
    # Typed with its time; a weekly run keeps that clock.
    Column("zone", Text),
    # An arena's length, and the time between a league's rounds.
    Column("minutes", Integer),
    Column("every", Text),
    Column("began_at", Instant),
    # The end of an arena, or of a league's round.
    Column("ends_at", Instant),
    Index("tournaments_guild", "guild_id"),
    Index("tournaments_stage", "guild_id", "stage"),
    sqlite_autoincrement=True,
)

# An erased person's rows stay, because they have lost their id before the others are deleted.
tournament_entrants = Table(
    "tournament_entrants",
    metadata,
    Column("tournament_id", BigInteger, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("seed", Integer, nullable=False),
    Column("first_round", Integer, nullable=False),
    Column("withdrawn", Text),
    # On the podium.
    Column("place", Integer),
    # The champion's role, while they hold it for this win.
    Column("role_id", BigInteger),
    # They have made a move in one of its matches.
    Column("moved", Boolean, nullable=False, server_default=false()),
    # In an arena: since when they have asked for opponents. Empty while they have paused.
    Column("ready_at", Instant),
    # The numbers of the rounds of a league that they sit out.
    Column("skips", Text),
    Index("tournament_entrants_user", "user_id"),
    Index("tournament_entrants_guild", "guild_id", "place"),
    info={"personal": "tournaments"},
)

tournament_pairings = Table(
    "tournament_pairings",
    metadata,
    Column("tournament_id", BigInteger, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("board", Integer, primary_key=True),
    Column("replay", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("first_entrant", Integer, nullable=False),
    Column("second_entrant", Integer),
    # Only what no match says: a bye, a walkover, or the result of a match that was erased.
    Column("result", Text),
    Column("series_id", BigInteger),
    # When its series ended, and how much of a contest that was.
    Column("ended_at", Instant),
    Column("effort", Integer),
    Index("tournament_pairings_series", "series_id"),
    Index("tournament_pairings_guild", "guild_id"),
)

crowd_starters = Table(
    "crowd_starters",
    metadata,
    Column("match_id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Index("crowd_starters_user", "user_id"),
    info={"personal": "crowd_matches_started"},
)

crowd_votes = Table(
    "crowd_votes",
    metadata,
    Column("match_id", BigInteger, primary_key=True),
    # How many moves stood on the board.
    Column("turn", Integer, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("move", Text, nullable=False),
    Index("crowd_votes_user", "user_id"),
    info={"personal": "crowd_votes"},
)

# How far up each game's ladder a person has climbed, in whichever server.
ladders = Table(
    "ladders",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("beaten", Integer, nullable=False),
    Column("changed_at", Instant, nullable=False),
    info={"personal": "ladders"},
)

# What follows a person from server to server. Either half may be empty.
puzzle_records = Table(
    "puzzle_records",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("rating", Integer),
    Column("played", Integer),
    Column("solved", Integer),
    # Short hashes of the latest rated puzzles, oldest first.
    Column("recent", Text),
    Column("best_run", Integer),
    info={"personal": "puzzle_records"},
)

# That somebody erased their data, so that a restore can do it again. The mark hashes their id.
erasures = Table(
    "erasures",
    metadata,
    Column("mark", Text, primary_key=True),
    Column("erased_at", Instant, nullable=False),
)

# What the bot owes to Discord; ``bot.outbox.Row`` explains the columns.
outbox = Table(
    "outbox",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("due_at", Instant, nullable=False),
    Column("detail", Text, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("failing_since", Instant),
    Column("serial", BigInteger, nullable=False),
    Index("outbox_due", "due_at"),
    sqlite_with_rowid=False,  # Every move writes here, and this spares it a page.
)

# When each shard was last known to be taking moves.
heartbeats = Table(
    "heartbeats",
    metadata,
    Column("shard_count", Integer, primary_key=True),
    Column("shard_id", Integer, primary_key=True),
    Column("seen_at", Instant, nullable=False),
)
