"""``nttbot run`` with its waits cut to seconds, so that even a short life sees them end."""

from datetime import timedelta

import cogs.sweeper
from bot.cli import main
from bot.features.matches import board_rows
from bot.features.matches.clocks import rules, service
from bot.outbox import row
from tests.chaos.short_clocks import RUNS_OUT, SHORT_CLOCK, WARNED_AFTER, WARNS

cogs.sweeper.INTERVAL = 1
row.LONGEST_WAIT = board_rows.THREAD_KEPT_OPEN = timedelta(seconds=1)
service.GRACE = timedelta()
rules._MINUTES[rules.Clock(RUNS_OUT)] = SHORT_CLOCK / 60, 0, 10
rules._MINUTES[rules.Clock(WARNS)] = 2, 2 - WARNED_AFTER / 60, 60  # A longer one would ping first.
main(["run"])
