"""What the process from which ``forked`` bots are made has loaded, or worked out, beforehand."""

import gc
from functools import partialmethod

import bot.cli.health
import bot.cli.run  # noqa: F401
from bot.client import NttBot
from bot.engine.puzzles import daily_puzzle
from bot.engine.solvers import Solvers
from bot.games import GAMES
from bot.text import catalogues
from tests.clock import running_clock
from tests.daily_puzzles import share_daily_puzzles

share_daily_puzzles()
solvers = Solvers()
solvers.warm_up()
for game in GAMES:
    daily_puzzle(solvers, game, running_clock().date())
for code in catalogues.codes():
    catalogues.read(code)
NttBot.__init__ = partialmethod(NttBot.__init__, now=running_clock, solvers=solvers)
gc.collect()
gc.freeze()
