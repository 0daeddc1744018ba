"""The rules of tournaments: who meets whom, and who has won.

A ``Tournament`` holds its entrants and its pairings. After any change to it, ``next_step`` says
what follows. A pairing stands for one series, and knows its entrants only by their numbers.
"""

from bot.domain.tournaments.entrant import Entrant, Exit
from bot.domain.tournaments.formats import Format
from bot.domain.tournaments.knockout import Bracket, Tie, bracket
from bot.domain.tournaments.pairing import Pairing, PairingKey, Result
from bot.domain.tournaments.standings import Place, Standing, podium, standings
from bot.domain.tournaments.steps import Step, next_step
from bot.domain.tournaments.tournament import Stage, Tournament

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
