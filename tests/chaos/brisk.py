"""``nttbot run`` with a sweep each second, so that even a short life has several."""

import cogs.sweeper
from bot.cli import main

cogs.sweeper.INTERVAL = 1
main(["run"])
