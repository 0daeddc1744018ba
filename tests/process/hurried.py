"""``nttbot run`` with shorter waits, no warm-up, and a search that lasts as long as a test likes.

While the working folder holds a file named ``hold``, Hard does not finish thinking in TacTix.
While it holds one named ``back``, the wall clock is an hour behind.
"""

import datetime
import sys
import time
from functools import partialmethod
from pathlib import Path
from types import SimpleNamespace

import discord
from discord.ext import tasks

import bot.outbox.row
import cogs.delivery.failures
import cogs.delivery.gateway
import cogs.delivery.pacer
import cogs.sweeper
import tests.clock
from bot.cli import main
from bot.client import NttBot
from bot.engine.solvers import Solvers
from bot.engine.tactix.solver import TactixSolver
from bot.games.players import Level

choose = TactixSolver.choose


def choose_when_released(solver, position, level, rng):
    while level is Level.HARD and Path("hold").exists():
        time.sleep(0.02)
    return choose(solver, position, Level.EASY if level is Level.HARD else level, rng)


def set_back(clock):
    return lambda: clock() - datetime.timedelta(hours=Path("back").exists())


class WallClock(datetime.datetime):
    @classmethod
    def now(cls, tz=None):
        return wall_clock()


tasks.datetime = SimpleNamespace(**vars(datetime) | {"datetime": WallClock})
NttBot.__init__ = partialmethod(NttBot.__init__, now=set_back(tests.clock.running_clock))
discord.utils.utcnow = wall_clock = set_back(discord.utils.utcnow)
discord.utils.compute_timedelta = lambda until: max((until - wall_clock()).total_seconds(), 0)
TactixSolver.choose = choose_when_released
Solvers.warm_up = lambda solvers: None
cogs.sweeper.INTERVAL = 0.2
bot.outbox.row.LONGEST_WAIT = datetime.timedelta(seconds=0.3)
cogs.delivery.pacer.IN_A_CHANNEL = 100
cogs.delivery.failures.PATIENCE = 4
cogs.delivery.gateway._ANSWER_WITHIN = 1
main(["run", *sys.argv[1:]])
