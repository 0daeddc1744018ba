"""Who has outgrown a game's standard start. Their stored matches in the server say so."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.features.challenges import store
from bot.features.challenges.terms import usual_terms
from bot.features.matches.match import Match
from bot.features.matches.saving import Changes, MatchStore
from bot.features.servers import store as guilds
from bot.games import GAMES
from bot.games.players import Human
from bot.services import Service, Services
from db.session import Session


def holder(match: Match) -> Human | None:
    """Who had the forced win, if this was a real test of it: from the standard start, played by
    two people without help, to a result."""
    standard = match.variant == usual_terms(match.game).rules.key and not match.fresh
    decided = match.outcome and match.outcome.reason.decides and match.both_moved
    if standard and decided and len(match.people) == 2 and not match.assisted:
        return match.people[GAMES[match.game].winning_seat]
    return None


def attempt(match: Match) -> store.Attempt:
    won = match.outcome is not None and match.outcome.winner is GAMES[match.game].winning_seat
    return store.Attempt(won, match.rated)


def has_outgrown(attempts: Sequence[store.Attempt]) -> bool:
    """Two wins running. An unrated loss costs nothing, so it does not part two rated wins."""
    runs = attempts, [each for each in attempts if each.rated]
    return any(one.won and other.won for run in runs for one, other in pairwise(run))


class Outgrowing(Service):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services[MatchStore].settlers.append(self._settle)

    async def all_have(self, guild_id: int, game: str, people: Iterable[Human]) -> bool:
        whose = [store.Holder(guild_id, game, person.id) for person in people]
        found = await self._database.read(lambda session: store.attempts(session, whose))
        return all(has_outgrown(found[each]) for each in whose)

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
