"""A match's clock and stakes in words."""

from bot.domain.clock import Clock
from bot.domain.kinds import Kind
from bot.domain.match import Match, Stakes
from bot.text import Text, msg

CLOCKS = {
    Clock.ONE_MINUTE: msg("1 minute"),
    Clock.FIVE_MINUTES: msg("5 minutes"),
    Clock.ONE_HOUR: msg("1 hour"),
    Clock.ONE_DAY: msg("1 day"),
}
_STAKES = {
    Stakes.RATED: msg("Rated"),
    Stakes.UNRATED: msg("Unrated"),
    Stakes.TOO_SHORT: msg("Unrated: it ended before both had moved"),
    Stakes.VOID: msg("Unrated: it has no result"),
    Stakes.DAILY_LIMIT: msg("Unrated: you two have played today's rated matches"),
}


def terms(match: Match) -> list[Text]:
    said: list[Text] = [_STAKES[match.stakes]]
    if match.clock:
        # Translators: the gap is a span of time, such as "5 minutes".
        said.append(msg("{clock} a move", clock=CLOCKS[match.clock]))
    if match.kind is Kind.RETRY:
        said.append(msg("From a review, so it is not counted"))
    elif match.computer and match.assisted and match.policy.counts:
        said.append(msg("With a hint or an undo, a win is not counted"))
    return said
