"""Leaderboards, and a player's statistics."""

from bot.features.ratings.graph import rating_graph
from bot.features.ratings.service import Leaderboard, Stats
from bot.features.ratings.standings import (
    PROVISIONAL_MATCHES,
    ComputerResults,
    Entry,
    Rating,
    Standing,
    Table,
)
from bot.features.servers.today import Today
from bot.features.tournaments.rules.event import Title
from bot.games import GAMES
from bot.games.players import Human, Level
from bot.text import Text, lines, msg, plural, sentences
from cogs.features.ratings.verbs import RatingVerb
from cogs.kit.controls import Control
from cogs.kit.keypads import KEYPADS
from cogs.kit.markup import LEVELS, bold, dotted, escaped, marked_up, name, record
from cogs.kit.screen import Button, Card, Field, Figure, Row, Screen, Style

_TABS = {
    Table.RATINGS: msg("Ratings"),
    Table.COMPUTER: msg("Computer"),
    Table.PUZZLES: msg("Puzzles"),
}
_TITLES = {
    Table.RATINGS: msg("{game} leaderboard: ratings"),
    Table.COMPUTER: msg("{game} leaderboard: computer"),
    Table.PUZZLES: msg("{game} leaderboard: puzzles"),
}
_NOTES = {
    Table.RATINGS: plural(
        "Provisional until {count} rated match",
        "Provisional until {count} rated matches",
        PROVISIONAL_MATCHES,
    ),
    Table.COMPUTER: msg("Ranked by wins against Hard, then Medium, then Easy"),
    Table.PUZZLES: msg("Ranked by daily puzzles solved, then by solves with no wrong try"),
}
_FIRST_STEPS = {
    Table.RATINGS: msg("Finish a rated match with `/{game} challenge`."),
    Table.COMPUTER: msg("Finish a match with `/{game} ai`."),
    Table.PUZZLES: msg("Solve today's `/{game} puzzle`."),
}
_STATS = {
    Table.RATINGS: msg("Rating"),
    Table.COMPUTER: msg("Against the computer"),
    Table.PUZZLES: msg("Daily puzzles"),
}
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_RIVALS_SHOWN = 5
_TITLES_SHOWN = 3


def _entry(entry: Entry, today: Today) -> list[Text]:
    if isinstance(entry, Rating):
        provisional = msg("**{rating}** (provisional)", rating=entry.score)
        return [provisional if entry.provisional else f"**{entry.score}**", record(entry.record)]
    if isinstance(entry, ComputerResults):
        levels = [level for level in reversed(Level) if sum(entry.against(level))]
        return [marked_up(LEVELS[level], " ", record(entry.against(level))) for level in levels]
    return [
        plural("**{count}** solved", "**{count}** solved", entry.solved),
        msg("streak {run}, best {best}", run=entry.current(today), best=entry.best),
        # Translators: puzzles that were solved with no wrong try.
        plural("{count} clean", "{count} clean", entry.clean),
    ]


def _line(standing: Standing, today: Today) -> Text:
    # The figures get a line of their own, so that a phone does not wrap them mid-way.
    heading = sentences(f"`#{standing.rank}`", bold(standing.player), MEDALS.get(standing.rank))
    return lines(heading, dotted(*_entry(standing.entry, today)))


def leaderboard_screen(board: Leaderboard, viewer: Human, today: Today) -> Screen:
    first_step = _FIRST_STEPS[board.table](game=board.game)
    seasonal = board.table is not Table.PUZZLES
    archived = seasonal and board.season < board.current_season
    empty = (
        msg("Nobody was listed.")
        if archived
        else sentences(msg("Nobody is listed yet."), first_step)
    )
    card = Card(
        _TITLES[board.table](game=GAMES[board.game].title),
        lines(*(_line(standing, today) for standing in board.standings)) or empty,
    )
    if board.own:
        card.fields.append(Field(msg("Your rank"), _line(board.own, today)))
    elif board.standings and not archived:
        card.fields.append(Field(msg("Your rank"), sentences(msg("Not listed yet."), first_step)))
    season = msg("Season {season} (archived)") if archived else msg("Season {season}")
    card.footer = dotted(
        season(season=board.season) if seasonal else None,
        msg("Page {page} of {pages}", page=board.page + 1, pages=board.pages),
        _NOTES[board.table],
    )
    return Screen(cards=[card], rows=_leaderboard_rows(board, viewer))


def _leaderboard_rows(board: Leaderboard, viewer: Human) -> list[Row]:
    def go(label: Text, slot: str, table: Table, page: int) -> Button:
        place = f"{board.game} {table} {board.season} {max(page, 0)} {viewer.id} {slot}"
        style = Style.primary if slot == board.table else Style.secondary
        return Button(label, Control(RatingVerb.LEADERBOARD, place), style, 0 <= page < board.pages)

    tabs = [go(label, table, table, 0) for table, label in _TABS.items()]
    turns = [
        go(msg("Previous"), "previous", board.table, board.page - 1),
        go(msg("Next"), "next", board.table, board.page + 1),
    ]
    return [tabs, turns] if board.pages > 1 else [tabs]


def _title(title: Title) -> Text:
    return sentences(
        "🏆", title.name and escaped(title.name), f"<t:{int(title.won_at.timestamp())}:d>"
    )


def stats_screen(stats: Stats, today: Today) -> Screen:
    card = Card(msg("{game} stats", game=GAMES[stats.game].title), bold(stats.player))
    for table, heading in _STATS.items():
        if standing := stats.standings.get(table):
            rank = msg("Rank #{rank}", rank=standing.rank) if table is Table.RATINGS else None
            card.fields.append(Field(heading, lines(*_entry(standing.entry, today), rank), True))
    if stats.titles:
        won = msg("Tournaments won: {number}", number=len(stats.titles))
        card.fields.append(Field(won, lines(*map(_title, stats.titles[:_TITLES_SHOWN]))))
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
