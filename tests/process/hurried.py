"""``nttbot run`` with shorter waits, no warm-up, and a search that lasts as long as a test likes.

While the working folder holds a file named ``hold``, Hard does not finish thinking in TacTix.
"""

import sys
import time
from pathlib import Path

import cogs.gateway
import cogs.reply
from bot.cli import main
from bot.domain.players import Level
from bot.engine.solvers import Solvers
from bot.engine.tactix.solver import TactixSolver
from cogs.sweeper import Sweeper

choose = TactixSolver.choose


def choose_when_released(solver, position, level, rng):
    while level is Level.HARD and Path("hold").exists():
        time.sleep(0.02)
    return choose(solver, position, Level.EASY if level is Level.HARD else level, rng)


TactixSolver.choose = choose_when_released
Solvers.warm_up = lambda solvers: None
Sweeper._tick.change_interval(seconds=0.2)
cogs.reply.PATIENCE = 4
cogs.gateway._ANSWER_WITHIN = 1
main(["run", *sys.argv[1:]])
