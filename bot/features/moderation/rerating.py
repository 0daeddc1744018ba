"""Rating again whatever a voided result has reached: its players, and then whoever has played
somebody that it has reached.

It takes many small transactions, so that others can play on. The voided match keeps its ``skills``
until all is done, and a correction that was cut short can be begun again with the same outcome.
"""

from collections import ChainMap
from collections.abc import Collection, Iterator, MutableMapping, Sequence
from dataclasses import replace
from itertools import islice

from bot.features.matches.match import Match
from bot.features.matches.rows import WINNERS
from bot.features.matches.store import PAGE
from bot.features.moderation import store
from bot.features.ratings import store as standings
from bot.features.ratings.skills import Pair, Skills
from bot.features.ratings.standings import Rating, Table
from bot.games.players import ERASED, Human
from db.database import Database
from db.session import AnyRow, Session

_NEWCOMER = Rating()


class Rerating:
    def __init__(self, voided: Match) -> None:
        assert voided.season is not None
        self._voided_id = voided.id
        self._key = standings.key_for(voided.guild_id, voided.game, Table.RATINGS, voided.season)
        self._place = voided.changed_at, voided.id - 1
        self._reached: dict[int, Rating] = {}
        self._unlisted: dict[int, Rating] = {}
        """Those of the reached whose new ratings are not on the leaderboard yet."""
        self._caught_up = False

    async def run(self, database: Database) -> None:
        while not self._caught_up or self._unlisted:
            rows, moved, listed = await database.write(self._step)
            self._place = (rows[-1].changed_at, rows[-1].id) if rows else self._place
            self._caught_up = len(rows) < PAGE
            self._reached |= moved
            self._unlisted |= moved
            for user in listed:
                del self._unlisted[user]
        await database.write(lambda session: store.drop_skills(session, self._voided_id))

    async def _step(
        self, session: Session
    ) -> tuple[Sequence[AnyRow], dict[int, Rating], Collection[int]]:
        """It changes nothing in memory, since a transaction may be run twice."""
        if self._caught_up:
            await session.lock(self._key.guild_id)  # No result can now come in unseen.
        rows, moved = await store.rated_after(session, self._key, self._place), dict[int, Rating]()
        await store.rerate(session, dict(_rerated(rows, ChainMap(moved, self._reached))))
        if not self._caught_up or len(rows) == PAGE:
            return rows, moved, ()
        some = dict(islice((self._unlisted | moved).items(), PAGE))
        entries = await standings.entries(session, [(self._key, Human(user)) for user in some])
        corrected = {
            who.id: replace(some[who.id], record=old.record)
            for (_, who), old in entries.items()
            if isinstance(old, Rating)
        }
        await standings.correct(session, self._key, corrected)
        return rows, moved, some


def _rerated(
    rows: Sequence[AnyRow], reached: MutableMapping[int, Rating]
) -> Iterator[tuple[int, tuple[Skills, Pair | None]]]:
    """Keeps the ratings of the ``reached`` up to date on the way."""
    for _, match_id, one, other, result, edge, stored in rows:
        if result is None or one in reached or other in reached:
            (first, second), errors = Skills.read(stored)
            # Whoever was a newcomer stays one: they may have erased their data and begun anew.
            before = (
                first if first == _NEWCOMER else reached.get(one, first),
                second if second == _NEWCOMER else reached.get(other, second),
            )
            skills = Skills(before, errors)
            after = None if result is None else skills.after(WINNERS[result], edge)
            for user, rating in zip((one, other), after or before, strict=True):
                if user != ERASED.id:  # They cannot be told apart, so nothing passes through them.
                    reached[user] = rating
            yield match_id, (skills, after)
