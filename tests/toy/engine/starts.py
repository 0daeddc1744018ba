from bot.engine.starts import Start
from bot.games.rules import Seat
from tests.toy.rules import random_row


def candidates(solvers, rules, winner, rng):
    while True:
        yield Start(random_row(rng, (8,) if winner is Seat.SECOND else (5, 6, 7)).key)
