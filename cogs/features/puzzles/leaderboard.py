"""The puzzles' leaderboard."""

from bot.features.puzzles.streak import Streak
from bot.features.servers.today import Today
from bot.text import Text, msg, msg_in, plural
from cogs.features.ratings.tabs import TABS, Tab


def _figures(entry: Streak, today: Today) -> list[Text]:
    return [
        plural("**{count}** solved", "**{count}** solved", entry.solved),
        msg("streak {run}, best {best}", run=entry.current(today), best=entry.best),
        # Translators: puzzles that were solved with no wrong try.
        plural("{count} clean", "{count} clean", entry.clean),
    ]


TABS[Streak.table] = Tab(
    msg_in("choice", "puzzles"),
    msg("Puzzles"),
    msg("{game} leaderboard: puzzles"),
    msg("Ranked by daily puzzles solved, then by solves with no wrong try"),
    msg("Solve today's `/{game} puzzle`."),
    msg("Daily puzzles"),
    _figures,
)
