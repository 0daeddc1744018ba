"""The puzzles' leaderboards, and their part of a player's statistics."""

from bot.features.puzzles.rated import PROVISIONAL_PUZZLES, PuzzleRating
from bot.features.puzzles.rated_service import RatedService
from bot.features.puzzles.run_service import RunService
from bot.features.puzzles.streak import Streak, Week
from bot.features.ratings.service import Stats
from bot.features.servers.days import Today
from bot.text import Text, lines, msg, msg_in, plural
from cogs.delivery.app import App
from cogs.features.ratings.actions import STATS_FIELDS
from cogs.features.ratings.tabs import TABS, Tab
from cogs.kit.screen import Field


def _solved(count: int) -> Text:
    return plural("**{count}** solved", "**{count}** solved", count)


def _clean(count: int) -> Text:
    # Translators: puzzles that were solved with no wrong try.
    return plural("{count} at the first try", "{count} at the first try", count)


def _all_time(entry: Streak, today: Today) -> list[Text]:
    # Translators: {run} and {best} are numbers of days.
    streak = msg("streak {run}, best {best}", run=entry.current(today), best=entry.best)
    return [_solved(entry.solved), streak, _clean(entry.clean)]


def _rating(entry: PuzzleRating) -> list[Text]:
    provisional = msg("**{rating}** (provisional)", rating=entry.rating)
    # Translators: {solved} and {played} are numbers of puzzles.
    solved = msg("solved {solved} of {played}", solved=entry.solved, played=entry.played)
    return [provisional if entry.played < PROVISIONAL_PUZZLES else f"**{entry.rating}**", solved]


_ALL_TIME = Tab(
    msg_in("choice", "puzzles"),
    msg("All time"),
    msg("{game} leaderboard: puzzles"),
    msg("Ranked by daily puzzles solved, then by solves with no wrong try"),
    msg("Solve today's `/{game} puzzle`."),
    msg("Daily puzzles"),
    _all_time,
    group="puzzles",
    group_label=msg("Puzzles"),
)
TABS[Week.table] = _ALL_TIME._replace(
    label=msg("This week"),
    title=msg("{game} leaderboard: this week's puzzles"),
    note=msg("Ranked by daily puzzles solved since Monday, then by solves with no wrong try"),
    heading=None,
    figures=lambda entry, today: [_solved(entry.solved), _clean(entry.clean)],
)
TABS[Streak.table] = _ALL_TIME
TABS[PuzzleRating.table] = _ALL_TIME._replace(
    label=msg("Puzzle ratings"),
    title=msg("{game} leaderboard: puzzle ratings"),
    note=msg("Each rating is as it stood after that player's latest rated puzzle in this server"),
    first_step=msg("Try `/{game} puzzle difficulty:rated`."),
    heading=None,
    figures=lambda entry, today: _rating(entry),
)


async def _in_stats(app: App, guild_id: int, stats: Stats) -> Field | None:
    rating = await app[RatedService].rating(stats.player.id, stats.game)
    best = await app[RunService].best(stats.player.id, stats.game)
    if not (rating.played or best):
        return None
    run = plural("Best run: {count} puzzle", "Best run: {count} puzzles", best)
    figures = lines(*(_rating(rating) if rating.played else ()), run if best else None)
    return Field(msg("Puzzle rating") if rating.played else msg("Puzzles"), figures, True)


STATS_FIELDS.append(_in_stats)
