"""``nttbot run`` with its clock and its waits running ``SPEED`` times as fast."""

import os
from datetime import UTC, datetime
from functools import partialmethod

import bot.client
import cogs.sweeper
from bot.cli import main
from cogs.delivery import failures, threads

SPEED, BEGAN = float(os.environ["SPEED"]), datetime.now(UTC)

cogs.sweeper.INTERVAL /= SPEED
failures.PATIENCE /= SPEED
threads._PAUSE /= SPEED
bot.client.NttBot.__init__ = partialmethod(
    bot.client.NttBot.__init__, now=lambda: BEGAN + (datetime.now(UTC) - BEGAN) * SPEED
)
main(["run"])
