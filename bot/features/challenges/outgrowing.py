"""Who has outgrown a game's standard start. Their stored matches in the server say so."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.features.challenges import store
from bot.features.challenges.terms import usual_terms
from bot.features.matches.match import Match
from bot.features.matches.saving import Changes, MatchStore
from bot.features.servers import store as guilds
from bot.games import GAMES
from bot.games.players import Human
from bot.games.rules import Seat
from bot.services import Service, Services
from db.session import Session

KNOWN_WIN = 6.9
"""In log-odds, which is 99.9%: what the forced win is worth to someone who knows it."""
_SHOWN_BY = 3


def _is_standard(match: Match) -> bool:
    return match.variant == usual_terms(match.game).rules.key and not match.fresh


def holder(match: Match) -> Human | None:
    """Who had the forced win, if this was a real test of it: from the standard start, played by
    two people without help, to a result."""
    decided = match.outcome and match.outcome.reason.decides and match.both_moved
    if _is_standard(match) and decided and len(match.people) == 2 and not match.assisted:
        return match.people[GAMES[match.game].winning_seat]
    return None


def attempt(match: Match) -> store.Attempt:
    won = match.outcome is not None and match.outcome.winner is GAMES[match.game].winning_seat
    return store.Attempt(won, match.rated)


def has_outgrown(attempts: Sequence[store.Attempt]) -> bool:
    """Two wins running. An unrated loss costs nothing, so it does not part two rated wins."""
    runs = attempts, [each for each in attempts if each.rated]
    return any(one.won and other.won for run in runs for one, other in pairwise(run))


def known_edge(game: str, attempts: Sequence[store.Attempt]) -> float:
    """For someone who comes by the forced win, after three rated wins running with it.
    Otherwise they would climb by challenging newcomers with ``start:standard``."""
    wins = [each.won for each in attempts if each.rated][-_SHOWN_BY:]
    if sum(wins) < _SHOWN_BY:
        return 0.0
    return KNOWN_WIN if GAMES[game].winning_seat is Seat.FIRST else -KNOWN_WIN


async def allowing_for_a_known_win(session: Session, match: Match) -> Match:
    """For a challenge as it is accepted, since any earlier it would give the lot away. A plain game
    that nobody asked for is a newcomer's, and has no such allowance."""
    asked_for = match.rated and _is_standard(match) and not (match.leg or match.auto_format)
    if not asked_for or (await guilds.settings(session, match.guild_id)).fair is not None:
        return match
    person = match.people[GAMES[match.game].winning_seat]
    whose = store.Holder(match.guild_id, match.game, person.id)
    known = known_edge(match.game, (await store.attempts(session, [whose]))[whose])
    return replace(match, edge=max(match.edge, known, key=abs))


class Outgrowing(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services[MatchStore].settlers.append(self._settle)

    async def has(self, guild_id: int, game: str, person: Human) -> bool:
        who = store.Holder(guild_id, game, person.id)
        found = await self._database.read(lambda session: store.attempts(session, [who]))
        return has_outgrown(found[who])

    async def _settle(self, session: Session, changes: Changes) -> list[Match]:
        """Marks the win with which it happens, in a server where that changes something."""
        ended = [after for _, after in changes]
        whose = {
            index: store.Holder(match.guild_id, match.game, person.id)
            for index, match in enumerate(ended)
            if match.venue.in_server and (person := holder(match))
        }
        winners = {each for index, each in whose.items() if attempt(ended[index]).won}
        found = await store.attempts(session, winners)
        for index, each in whose.items():
            before = has_outgrown(found[each])
            found[each].append(attempt(ended[index]))
            if has_outgrown(found[each]) and not before:
                auto = (await guilds.settings(session, each.guild_id)).fair is None
                ended[index] = replace(ended[index], outgrew=auto)
        return ended
