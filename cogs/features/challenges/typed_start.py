"""The ``board`` from which a match against the computer starts, in games that have no other."""

from collections.abc import Mapping
from typing import Any

from bot.features.matches.setups import Setup, read_setup
from bot.games import GAMES
from bot.games.errors import Refusal
from bot.games.rules import Seat
from bot.text import msg
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.kit.options import SEATS, GameOptions, values_of


class TwoStarts(Refusal):
    template = msg("A typed `board` is its own start, so leave out `start` and `size`.")


def read_typed_start(
    app: App, reply: Reply, game: GameOptions, given: Mapping[str, Any]
) -> tuple[Setup, Seat] | None:
    """The position and the caller's seat: the one to move, unless they named a ``side``."""
    if not game.typed_start or given["board"] is None:
        return None
    setup = read_setup(game.game, {"board": given["board"]})
    named = any(values_of(game.variant, given).values())
    other = named and GAMES[game.game].variant(given, app.services.rng) != setup.rules
    if other or given.get("start") == "fresh":
        raise TwoStarts
    if "side" not in reply.interaction.namespace:
        return setup, setup.position.turn
    return setup, SEATS.get(given["side"], app.services.rng.choice(list(Seat)))
