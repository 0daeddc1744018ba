"""``nttbot run`` with shorter waits, no warm-up, and a search that lasts as long as a test likes.

While the working folder holds a file named ``hold``, Hard does not finish thinking in TacTix.
While it holds one named ``back``, the wall clock that discord.py reads is an hour behind.
"""

import sys
import time
from datetime import timedelta
from pathlib import Path

import discord

import cogs.delivery.failures
import cogs.delivery.gateway
import cogs.delivery.reply
import cogs.sweeper
from bot.cli import main
from bot.domain.players import Level
from bot.engine.solvers import Solvers
from bot.engine.tactix.solver import TactixSolver

choose, utcnow = TactixSolver.choose, discord.utils.utcnow


def choose_when_released(solver, position, level, rng):
    while level is Level.HARD and Path("hold").exists():
        time.sleep(0.02)
    return choose(solver, position, Level.EASY if level is Level.HARD else level, rng)


def wall_clock():
    return utcnow() - timedelta(hours=Path("back").exists())


discord.utils.utcnow = wall_clock
discord.utils.compute_timedelta = lambda until: max((until - wall_clock()).total_seconds(), 0)
TactixSolver.choose = choose_when_released
Solvers.warm_up = lambda solvers: None
cogs.sweeper.INTERVAL = 0.2
cogs.delivery.failures.PATIENCE = 4
cogs.delivery.gateway._ANSWER_WITHIN = 1
main(["run", *sys.argv[1:]])
