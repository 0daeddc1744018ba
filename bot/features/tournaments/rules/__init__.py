"""The rules of tournaments: who meets whom, and who has won.

A ``Crosstable`` holds the entrants and their pairings. After any change to it, ``next_step`` says
what follows. A pairing stands for one series, and knows its entrants only by their numbers.
"""

from bot.features.tournaments.rules.arena import Arena
from bot.features.tournaments.rules.knockout import Knockout
from bot.features.tournaments.rules.round_robin import RoundRobin
from bot.features.tournaments.rules.swiss import Swiss

SWISS, KNOCKOUT, ROUND_ROBIN, ARENA = Swiss(), Knockout(), RoundRobin(), Arena()
FORMATS = {format.name: format for format in (SWISS, KNOCKOUT, ROUND_ROBIN, ARENA)}
