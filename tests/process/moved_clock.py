"""``hurried``, with the bot's clock ahead by as many seconds as the file ``ahead`` says.

A jump of the clock is time that has passed with the bot up, and no outage.
"""

import runpy
from datetime import UTC, datetime, timedelta
from functools import partialmethod
from pathlib import Path

import bot.services.clocks
from bot.client import NttBot


def now():
    return datetime.now(UTC) + timedelta(seconds=float(Path("ahead").read_text()))


NttBot.__init__ = partialmethod(NttBot.__init__, now=now)
bot.services.clocks.LONGEST_PAUSE = timedelta(weeks=1)
runpy.run_module("tests.process.hurried")
