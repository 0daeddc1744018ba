"""Each rated result keeps the exact ratings behind it, so a void need not replay the season.
A channel's crowd matches get an index."""

import math

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_MU, _SIGMA, _BETA, _TAU = 25.0, 25 / 3, 25 / 6, 25 / 300
_ERASED = 0
_SCORES = {"first": 1.0, "draw": 0.5, "second": 0.0}
_TABLES = "SELECT DISTINCT guild_id, game, season FROM matches WHERE first_after IS NOT NULL"
_RESULTS = (
    "SELECT id, result, edge, first_id, second_id, first_before, second_before, first_after,"
    " second_after FROM matches WHERE guild_id = :guild_id AND status = 'finished'"
    " AND game = :game AND season = :season AND first_after IS NOT NULL ORDER BY changed_at, id"
)


def upgrade() -> None:
    op.add_column("matches", sa.Column("skills", sa.Text()))
    connection = op.get_bind()
    for table in connection.execute(sa.text(_TABLES)).mappings().all():
        latest, each = dict[int, tuple[float, float]](), []
        for match_id, result, edge, *seats in connection.execute(sa.text(_RESULTS), {**table}):
            users, shown_before, shown_after = seats[:2], seats[2:4], seats[4:]
            # Erased players cannot be told apart, so each is a newcomer with the rating then shown.
            before = [
                (_mu(shown), _SIGMA) if user == _ERASED else latest.get(user, (_MU, _SIGMA))
                for user, shown in zip(users, shown_before, strict=True)
            ]
            numbers, after = [*before[0], *before[1]], _rate(before, _SCORES[result], edge)
            for user, (mu, sigma), shown in zip(users, after, shown_after, strict=True):
                # What such a guess has cost, judged by the rating that was really shown.
                numbers.append(0 if round(1500 + 24 * (mu - _MU)) == shown else _mu(shown) - mu)
                latest[user] = mu + numbers[-1], sigma
            each.append({"id": match_id, "skills": " ".join(map(str, numbers))})
        if each:
            connection.execute(sa.text("UPDATE matches SET skills = :skills WHERE id = :id"), each)
    _index("matches_rated", "skills", ["guild_id", "game", "season", "changed_at", "id"])
    _index("matches_crowds", "vote_time", ["guild_id", "status", "channel_id"])


def _index(name: str, filled: str, columns: list[str]) -> None:
    where = sa.text(f"{filled} IS NOT NULL")
    op.create_index(name, "matches", columns, sqlite_where=where, postgresql_where=where)


def _mu(shown: int) -> float:
    return _MU + (shown - 1500) / 24


def _rate(both: list[tuple[float, float]], score: float, edge: float) -> list[tuple[float, float]]:
    """The rule by which the results up to this schema were rated."""
    (first, first_sigma), (second, second_sigma) = both
    lent = edge * math.sqrt(first_sigma**2 + second_sigma**2 + 2 * _BETA**2)
    one, other = first_sigma**2 + _TAU**2, second_sigma**2 + _TAU**2
    spread = math.sqrt(one + other + 2 * _BETA**2)
    expected = 1 / (1 + math.exp((second - first - lent) / spread))
    learnt = expected * (1 - expected) / spread**3
    return [
        (mu + sign * doubt / spread * (score - expected), (doubt - learnt * doubt**2.5) ** 0.5)
        for mu, doubt, sign in ((first, one, 1), (second, other, -1))
    ]
