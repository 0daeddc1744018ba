"""``hurried``, with the bot's clock ahead by as many seconds as the file ``ahead`` says.

A jump of the clock is time that has passed with the bot up, and no outage.
"""

import runpy
from datetime import timedelta
from pathlib import Path

import bot.features.matches.clocks.service
import tests.clock
from tests.clock import running_clock


def now():
    return running_clock() + timedelta(seconds=float(Path("ahead").read_text()))


tests.clock.running_clock = now
bot.features.matches.clocks.service.LONGEST_PAUSE = timedelta(weeks=1)
runpy.run_module("tests.process.hurried")
