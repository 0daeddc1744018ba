"""A match's clock and stakes in words."""

from collections.abc import Callable

from bot.features.matches.match import Match, Stakes, Status
from bot.games import GAMES
from bot.games.players import Computer, Level
from bot.text import Text, msg
from cogs.kit.options import CLOCKS

_STAKES = {
    Stakes.RATED: msg("Rated"),
    Stakes.UNRATED: msg("Unrated"),
    Stakes.TOO_SHORT: msg("Unrated: it ended before both had moved"),
    Stakes.VOID: msg("Unrated: it has no result"),
    Stakes.DAILY_LIMIT: msg("Unrated: you two have played today's rated matches"),
    Stakes.CUSTOM: msg("Unrated: a typed or small board is rated only over two matches"),
    Stakes.UNTOLD: msg("Unrated: I could not tell the absent player of their turn"),
}
_AGAINST_COMPUTER = {
    Stakes.CUSTOM: msg("Not counted: only the usual start and new positions count"),
    Stakes.REPEAT: msg("Not counted: each start counts once, so try start:fresh"),
}

REMARKS: list[Callable[[Match], Text | None]] = []
"""What other features have to say on a challenge or under a result."""


def terms(match: Match) -> list[Text]:
    uncounted = match.computer and _AGAINST_COMPUTER.get(match.stakes)
    said: list[Text] = [uncounted or _STAKES[match.stakes]]
    if match.rated and match.edge and match.by_lot:
        said = [msg("Rated, allowing for the stronger side")]
    elif match.rated and match.edge:
        offered = match.status is Status.PENDING  # A board's footer has room for less.
        said = [
            msg("Rated, allowing for the chosen side") if offered else msg("Rated (side chosen)")
        ]
    if match.fresh:
        said.append(_fresh(match))
    if match.leg and match.status in (Status.PENDING, Status.CLOSED):
        said.append(msg("Two matches, with the sides swapped"))
    if match.clock:
        said.append(CLOCKS[match.clock])
    if match.computer and match.assisted and match.kind.counts and not uncounted:
        said.append(msg("With a hint or an undo, a win is not counted"))
    return said


def _fresh(match: Match) -> Text:
    if match.status is Status.PENDING:
        return msg("A new position, shown once accepted")
    if match.computer == Computer(Level.HARD) and not match.rules.dice:
        return msg("A new position that you can win")
    even = GAMES[match.game].fresh_starts_are_even
    return msg("A new position that favours neither side") if even else msg("A new position")
