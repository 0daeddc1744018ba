"""How each leaderboard is worded. A feature with one of its own adds to ``TABS``."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.features.ratings.standings import (
    PROVISIONAL_MATCHES,
    RANKED_FOR,
    ComputerResults,
    Rating,
    Record,
)
from bot.features.servers.days import Today
from bot.games.players import Level
from bot.text import Message, Text, msg, msg_in
from cogs.kit.markup import LEVELS, marked_up


class Tab(NamedTuple):
    choice: Text
    label: Text
    title: Message
    note: Text
    first_step: Message
    """How to come to be listed."""
    heading: Text | None
    """In a player's statistics, which leave it out if it has none."""
    figures: Callable[[Any, Today], list[Text]]
    """Of an entry."""
    group: str = ""
    """Tabs of one group share a choice and a button, which open the first of them."""
    group_label: Text = ""


def record(results: Record) -> Text:
    # Translators: wins, draws and losses, as short as in a league table.
    return msg("{wins}W {draws}D {losses}L", **results._asdict())


def _rating(entry: Rating, today: Today) -> list[Text]:
    provisional = msg("**{rating}** (provisional)", rating=entry.score)
    return [provisional if entry.provisional else f"**{entry.score}**", record(entry.record)]


def _against_the_computer(entry: ComputerResults, today: Today) -> list[Text]:
    levels = [level for level in reversed(Level) if sum(entry.against(level))]
    return [marked_up(LEVELS[level], " ", record(entry.against(level))) for level in levels]


TABS: dict[str, Tab] = {
    Rating.table: Tab(
        msg_in("choice", "ratings"),
        msg("Ratings"),
        msg("{game} leaderboard: ratings"),
        # Translators: {matches} is 10 and {days} is 30.
        msg(
            "A ranked place and a medal take {matches} rated matches, one in the last {days} days",
            matches=PROVISIONAL_MATCHES,
            days=RANKED_FOR.days,
        ),
        msg("Finish a rated match with `/{game} challenge`."),
        msg("Rating"),
        _rating,
    ),
    ComputerResults.table: Tab(
        msg_in("choice", "computer"),
        msg("Computer"),
        msg("{game} leaderboard: computer"),
        msg("Ranked by wins against Hard, then Medium, then Easy"),
        msg("Finish a match with `/{game} ai`."),
        msg("Against the computer"),
        _against_the_computer,
    ),
}


def views() -> dict[str, str]:
    """The table that each choice of ``view`` opens."""
    opened: dict[str, str] = {}
    for table, tab in TABS.items():
        opened.setdefault(tab.group or str(table), str(table))
    return opened
