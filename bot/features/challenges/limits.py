"""Who may challenge whom, and how often."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.features.matches import store as matches
from bot.features.matches.match import Match, Status
from bot.features.people import block_store
from bot.games.errors import Refusal
from bot.games.players import Human
from bot.text import msg, plural
from db.session import Session

_WITHIN = timedelta(hours=1)
CHALLENGES_AT_ONE = 3
PEOPLE_PINGED = 5
"""Both count the challenges of the last hour that were not taken up."""


class Banned(Refusal):
    template = msg("You are banned from playing people in this server; ask one of its moderators.")


class Unavailable(Refusal):
    """It does not say whether a block or a ban is why."""

    template = msg("That player is not available to you; choose someone else.")


class TooManyAtOne(Refusal):
    template = plural(
        "That player has not accepted your last {count} challenge; wait an hour, or let them "
        "challenge you.",
        "That player has not accepted your last {count} challenges; wait an hour, or let them "
        "challenge you.",
        CHALLENGES_AT_ONE,
    )


@dataclass(eq=False)
class TooManyUnaccepted(Refusal):
    count: int
    template = plural(
        "You have sent {count} challenge in an hour that nobody accepted, which is the limit; "
        "try again later.",
        "You have sent {count} challenges in an hour that nobody accepted, which is the limit; "
        "try again later.",
    )


async def require_unbanned(session: Session, guild_id: int, player: Human) -> None:
    if await block_store.is_banned(session, guild_id, player.id):
        raise Banned


async def require_welcome(session: Session, offer: Match, asker: Human) -> None:
    """For whoever sends or accepts a challenge. People may still invite those whom they block."""
    await require_unbanned(session, offer.guild_id, asker)
    invited = offer.players[offer.host.other] == asker
    for other in set(offer.people) - {asker}:
        blocked = not invited and await block_store.has_blocked(session, other.id, asker.id)
        if blocked or await block_store.is_banned(session, offer.guild_id, other.id):
            raise Unavailable


async def admit(session: Session, offer: Match, open_limit: int, now: datetime) -> bool:
    """Refuses one challenge too many at a person. Otherwise says whether it may ping them."""
    host, guest = offer.people[offer.host], offer.people[offer.host.other]
    recent = await matches.begun_since(session, offer.guild_id, host.id, now - _WITHIN)
    unaccepted = [m for m in recent if _is_unaccepted(m, host)]
    # A match, or a challenge from the other side, shows that the two do want to play.
    answered = max((m.id for m in recent if guest in m.players and m not in unaccepted), default=0)
    at_guest = [m for m in unaccepted if guest in m.players and m.id > answered]
    if len(at_guest) >= CHALLENGES_AT_ONE:
        raise TooManyAtOne
    if len(unaccepted) >= 2 * open_limit:
        raise TooManyUnaccepted(2 * open_limit)
    if any(m.venue.shows_to(offer.venue, is_player=True) for m in at_guest):
        return False
    return len({m.players[m.host.other] for m in unaccepted} - {guest}) < PEOPLE_PINGED


def _is_unaccepted(match: Match, host: Human) -> bool:
    addressed = match.players[match.host] == host and len(match.people) == 2
    return addressed and match.status in (Status.PENDING, Status.CLOSED)
