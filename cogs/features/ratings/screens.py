"""Leaderboards, and a player's statistics."""

from bot.features.ratings.graph import rating_graph
from bot.features.ratings.service import Leaderboard, Stats
from bot.features.ratings.standings import (
    ENTRIES,
    PROVISIONAL_MATCHES,
    Rating,
    Standing,
    Table,
)
from bot.features.servers.days import Today
from bot.games import GAMES
from bot.games.players import Human
from bot.text import Text, lines, msg, plural, sentences
from cogs.features.ratings.tabs import TABS, record, views
from cogs.features.ratings.verbs import RatingVerb
from cogs.kit.controls import Control
from cogs.kit.keypads import KEYPADS
from cogs.kit.markup import bold, dotted, marked_up, name
from cogs.kit.pager import pager
from cogs.kit.screen import Button, Card, Field, Figure, Row, Screen, Style

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_RIVALS_SHOWN = 5


def _figures(standing: Standing, today: Today) -> list[Text]:
    return TABS[standing.entry.table].figures(standing.entry, today)


def medal(standing: Standing) -> str | None:
    return MEDALS.get(standing.rank) if standing.ranked else None


def _line(standing: Standing, today: Today) -> Text:
    # The figures get a line of their own, so that a phone does not wrap them mid-way.
    heading = sentences(f"`#{standing.rank}`", bold(standing.player), medal(standing))
    return lines(heading, dotted(*_figures(standing, today)))


def lacks(standing: Standing) -> Text | None:
    """What stands between a player and a ranked place."""
    if standing.ranked or not isinstance(standing.entry, Rating):
        return None
    if not standing.entry.provisional:
        return msg("One rated match brings back a ranked place.")
    return plural(
        "{count} more rated match earns a ranked place.",
        "{count} more rated matches earn a ranked place.",
        PROVISIONAL_MATCHES - sum(standing.entry.record),
    )


def _listing(standings: list[Standing], today: Today, archived: bool) -> Text:
    ranked = [_line(each, today) for each in standings if each.ranked]
    others = [_line(each, today) for each in standings if not each.ranked]
    heading = msg("Not ranked") if archived else msg("Playing for a ranked place")
    return lines(*ranked, marked_up("### ", heading) if others else None, *others)


def leaderboard_screen(shown: Leaderboard, viewer: Human, today: Today) -> Screen:
    tab, seasonal = TABS[shown.table], ENTRIES[shown.table].seasonal
    first_step = tab.first_step(game=shown.game)
    archived = seasonal and shown.season < shown.current_season
    empty = (
        msg("Nobody was listed.")
        if archived
        else sentences(msg("Nobody is listed yet."), first_step)
    )
    card = Card(
        tab.title(game=GAMES[shown.game].title),
        _listing(shown.standings, today, archived) or empty,
    )
    if shown.own:
        own = lines(_line(shown.own, today), None if archived else lacks(shown.own))
        card.fields.append(Field(msg("Your rank"), own))
    elif shown.standings and not archived:
        card.fields.append(Field(msg("Your rank"), sentences(msg("Not listed yet."), first_step)))
    season = msg("Season {season} (archived)") if archived else msg("Season {season}")
    card.footer = dotted(
        season(season=shown.season) if seasonal else None,
        msg("Page {page} of {pages}", page=shown.page + 1, pages=shown.pages),
        tab.note,
    )

    def go(page: int, slot: str, table: str = shown.table) -> Control:
        place = f"{shown.game} {table} {shown.season} {page} {viewer.id} {slot}"
        return Control(RatingVerb.LEADERBOARD, place)

    def button(label: Text, table: str, slot: str, chosen: bool) -> Button:
        return Button(label, go(0, slot, table), Style.primary if chosen else Style.secondary)

    tabs: Row = [
        button(
            TABS[table].group_label or TABS[table].label,
            table,
            view,
            view == (tab.group or shown.table),
        )
        for view, table in views().items()
    ]
    in_group: Row = [
        button(each.label, table, "tab", each is tab)
        for table, each in TABS.items()
        if tab.group and each.group == tab.group
    ]
    rows = tabs, in_group, pager(shown.page, shown.pages, go)
    return Screen(cards=[card], rows=[row for row in rows if row])


def stats_screen(stats: Stats, today: Today, more: list[Field]) -> Screen:
    card = Card(msg("{game} stats", game=GAMES[stats.game].title), bold(stats.player))
    for table, tab in TABS.items():
        if tab.heading and (standing := stats.standings.get(table)):
            rank = msg("Rank #{rank}", rank=standing.rank) if table == Table.RATINGS else None
            place = rank and lines(sentences(rank, medal(standing)), lacks(standing))
            card.fields.append(Field(tab.heading, lines(*_figures(standing, today), place), True))
    card.fields += more
    if any(map(sum, stats.by_seat.values())):
        sides = KEYPADS[stats.game].seats
        by_side = (marked_up(sides[seat], ": ", record(r)) for seat, r in stats.by_seat.items())
        card.fields.append(Field(msg("By side, against people"), lines(*by_side)))
    if stats.by_opponent:
        rivals = sorted(stats.by_opponent.items(), key=lambda rival: -sum(rival[1]))
        listed = (marked_up(name(rival), ": ", record(r)) for rival, r in rivals[:_RIVALS_SHOWN])
        card.fields.append(Field(msg("Head to head"), lines(*listed)))
    if not card.fields:
        card.description = msg("{player} has no results here yet.", player=bold(stats.player))
    card.footer = msg("Rating and computer results are for season {season}", season=stats.season)
    if stats.ratings:
        card.figure = Figure(lambda theme, say: rating_graph(stats.ratings, theme, say))
    return Screen(cards=[card])
