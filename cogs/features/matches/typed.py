"""What other features add to the typed commands about a board."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from bot.features.matches.kinds import Kind
from bot.features.matches.last_board_store import LastBoard
from bot.features.matches.match import Match
from bot.features.matches.requests import Caller, Ref
from bot.games.players import Human, Player
from bot.games.rules import AnyRules
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.kit.screen import Button


class OtherBoard(NamedTuple):
    """One that is no match. Its functions take a move, or nothing for a hint."""

    rules: AnyRules
    position: Any
    button: Callable[[str], Button]
    """Answers "which board?". Its label is the board's name."""
    carry_out: Callable[[Reply, str], Awaitable[None]]


Action = Callable[[App, Reply, Ref, str], Awaitable[None]]
"""Takes the match as the caller last saw it, and the move if the command has one."""
Offer = Callable[[App, Caller, str, LastBoard | None], Awaitable[Sequence[Match | OtherBoard]]]
"""Takes a game, and the board that the caller last used in it."""

_ACTIONS: dict[tuple[str, type[Kind]], Action] = {}
_OFFERS: list[Offer] = []


def on_typed(command: str, kind: type[Kind] = Kind) -> Callable[[Action], Action]:
    """Marks what carries out a command in a match, or only in those of one kind."""
    return lambda action: _ACTIONS.setdefault((command, kind), action)


def action_for(command: str, match: Match) -> Action:
    return _ACTIONS.get((command, type(match.kind))) or _ACTIONS[command, Kind]


def offers_boards(offer: Offer) -> Offer:
    """Marks a function that finds what a command may mean besides the caller's own matches."""
    _OFFERS.append(offer)
    return offer


async def offered(
    app: App, caller: Caller, game: str, last: LastBoard | None
) -> tuple[list[Match], list[OtherBoard]]:
    found = [board for offer in _OFFERS for board in await offer(app, caller, game, last)]
    matches = [board for board in found if isinstance(board, Match)]
    return matches, [board for board in found if isinstance(board, OtherBoard)]


def mover_for(person: Human, match: Match) -> Player:
    """In a match that is open to all, anyone acts for the host's seat."""
    return match.player(match.host) if match.kind.open_to_all else person
