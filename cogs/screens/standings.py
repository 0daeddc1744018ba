"""Leaderboards, a player's statistics, and their history."""

from datetime import date

import discord

from bot import render
from bot.domain.match import Match
from bot.domain.players import Human, Level
from bot.domain.standings import (
    PROVISIONAL_MATCHES,
    ComputerResults,
    Entry,
    Rating,
    Standing,
    Table,
)
from bot.games import GAMES
from bot.games.errors import counted
from bot.services.standings import History, Leaderboard, Stats
from cogs.controls import Control, Verb
from cogs.screen import Component, Look, Screen, Style, button, menu
from cogs.words import bold, label, name, record, relative

_HEADINGS = {Table.RATINGS: "Ratings", Table.COMPUTER: "Computer", Table.PUZZLES: "Puzzles"}
_NOTES = {
    Table.RATINGS: f"Provisional until {PROVISIONAL_MATCHES} rated matches",
    Table.COMPUTER: "Ranked by wins against Hard, then Medium, then Easy",
    Table.PUZZLES: "Ranked by daily puzzles solved",
}
_FIRST_STEPS = {
    Table.RATINGS: "Finish a rated match with `/{game} challenge`",
    Table.COMPUTER: "Finish a match with `/{game} ai`",
    Table.PUZZLES: "Solve today's `/{game} puzzle`",
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_RIVALS_SHOWN = 5


def _entry(entry: Entry, today: date) -> list[str]:
    if isinstance(entry, Rating):
        mark = " (provisional)" if entry.provisional else ""
        return [f"**{entry.score}**{mark}", record(entry.record)]
    if isinstance(entry, ComputerResults):
        levels = [level for level in reversed(Level) if sum(entry.against(level))]
        return [f"{level.title()} {record(entry.against(level))}" for level in levels]
    return [f"**{entry.solved}** solved", f"streak {entry.current(today)}, best {entry.best}"]


def _line(standing: Standing, today: date) -> str:
    # The figures get a line of their own, so that a phone does not wrap them mid-way.
    medal = _MEDALS.get(standing.rank, "")
    heading = f"`#{standing.rank}` {bold(standing.player)} {medal}".strip()
    return f"{heading}\n{' · '.join(_entry(standing.entry, today))}"


def leaderboard_screen(board: Leaderboard, viewer: Human, today: date, look: Look) -> Screen:
    first_step = _FIRST_STEPS[board.table].format(game=board.game)
    archived = board.season < board.current_season and board.table is not Table.PUZZLES
    empty = "Nobody was listed." if archived else f"Nobody is listed yet. {first_step} to be first."
    embed = look.embed(
        f"{GAMES[board.game].title} leaderboard: {_HEADINGS[board.table].lower()}",
        "\n".join(_line(standing, today) for standing in board.standings) or empty,
    )
    if board.own:
        embed.add_field(name="Your rank", value=_line(board.own, today))
    elif board.standings and not archived:
        embed.add_field(name="Your rank", value=f"Not listed yet. {first_step}.")
    footer = [f"Page {board.page + 1} of {board.pages}", _NOTES[board.table]]
    if board.table is not Table.PUZZLES:
        footer.insert(0, f"Season {board.season}" + " (archived)" * archived)
    embed.set_footer(text=" · ".join(footer))

    def go(text: str, table: Table, page: int, enabled: bool, lit: bool = False) -> Component:
        place = f"{board.game} {table} {board.season} {max(page, 0)} {viewer.id} {text.lower()}"
        style = Style.primary if lit else Style.secondary
        return button(text, Control(Verb.LEADERBOARD, place), style, enabled)

    rows = [[go(text, table, 0, True, table is board.table) for table, text in _HEADINGS.items()]]
    if board.pages > 1:
        rows.append(
            [
                go("Previous", board.table, board.page - 1, board.page > 0),
                go("Next", board.table, board.page + 1, board.page + 1 < board.pages),
            ]
        )
    return Screen(rows=list(rows)).add(embed, look)


def stats_screen(stats: Stats, sides: tuple[str, str], today: date, look: Look) -> Screen:
    embed = look.embed(f"{GAMES[stats.game].title} stats", bold(stats.player))
    names = ("Rating", "Against the computer", "Daily puzzles")
    for table, heading in zip(Table, names, strict=True):
        if standing := stats.standings.get(table):
            lines = _entry(standing.entry, today)
            if table is Table.RATINGS:
                lines.append(f"Rank #{standing.rank}")
            embed.add_field(name=heading, value="\n".join(lines))
    if any(map(sum, stats.by_seat.values())):
        by_side = [f"{sides[seat]}: {record(results)}" for seat, results in stats.by_seat.items()]
        embed.add_field(name="By side, against people", value="\n".join(by_side), inline=False)
    if stats.by_opponent:
        rivals = sorted(stats.by_opponent.items(), key=lambda rival: -sum(rival[1]))
        lines = [f"{name(rival)}: {record(results)}" for rival, results in rivals[:_RIVALS_SHOWN]]
        embed.add_field(name="Head to head", value="\n".join(lines), inline=False)
    if not embed.fields:
        embed.description = f"{bold(stats.player)} has no results here yet."
    embed.set_footer(text=f"Rating and computer results are for season {stats.season}")
    graph = (lambda: render.rating_graph(stats.ratings, look.theme)) if stats.ratings else None
    return Screen().add(embed, look, graph)


def _result(match: Match, viewer: Human) -> str:
    assert match.outcome is not None
    if not match.outcome.reason.decides:
        return "No result"
    winner = match.outcome.winner
    return "Drew" if winner is None else "Won" if match.players[winner] == viewer else "Lost"


def history_screen(history: History, viewer: Human, look: Look) -> Screen:
    lines, options = [], []
    for match in history.matches:
        seat = match.seat_of(viewer)
        opponent, result = match.player(seat.other), _result(match, viewer)
        change = f" ({match.ratings[seat][1] - match.ratings[seat][0]:+})" if match.ratings else ""
        note = "" if match.on_a_table else " · not counted" if match.computer else " · unrated"
        lines.append(
            f"`#{match.id}` **{result}**{change} against {name(opponent)}\n"
            f"{counted(len(match.moves), 'move')}{note} · {relative(match.changed_at)}"
        )
        text = f"#{match.id} {result} against {label(opponent)}"
        options.append(
            discord.SelectOption(label=text, value=str(match.id), description=match.rules.title)
        )
    empty = f"No finished match here yet. Try `/{history.game} ai`."
    embed = look.embed(f"Your {GAMES[history.game].title} matches", "\n".join(lines) or empty)
    screen = Screen().add(embed, look)
    if options:
        screen.rows.append([menu("Review a match", Control(Verb.REVIEW_CHOSEN), options)])
    if history.page or history.more:
        embed.set_footer(text=f"Page {history.page + 1}")
        turns = (
            ("Previous", history.page - 1, history.page > 0),
            ("Next", history.page + 1, history.more),
        )
        screen.rows.append(
            [
                button(
                    text, Control(Verb.HISTORY, f"{history.game} {max(page, 0)}"), enabled=enabled
                )
                for text, page, enabled in turns
            ]
        )
    return screen
