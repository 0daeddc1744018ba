"""The rules of tournaments: who meets whom, and who has won.

A ``Tournament`` holds its entrants and its pairings. After any change to it, ``next_step`` says
what follows. A pairing stands for one series, and knows its entrants only by their numbers.
"""

from bot.features.tournaments.rules.entrant import Entrant, Exit
from bot.features.tournaments.rules.formats import Format
from bot.features.tournaments.rules.knockout import Bracket, Tie, bracket
from bot.features.tournaments.rules.pairing import Pairing, PairingKey, Result
from bot.features.tournaments.rules.standings import Place, Standing, podium, standings
from bot.features.tournaments.rules.steps import Step, next_step
from bot.features.tournaments.rules.tournament import Stage, Tournament

__all__ = [
    "Bracket",
    "Entrant",
    "Exit",
    "Format",
    "Pairing",
    "PairingKey",
    "Place",
    "Result",
    "Stage",
    "Standing",
    "Step",
    "Tie",
    "Tournament",
    "bracket",
    "next_step",
    "podium",
    "standings",
]
