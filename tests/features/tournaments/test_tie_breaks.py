"""The Swiss of 16 players in FIDE's "Exercises in Tie-Breaking", and figures published for it."""

from bot.features.tournaments.rules import SWISS
from bot.features.tournaments.rules.crosstable import Crosstable, Stage
from bot.features.tournaments.rules.entrant import Entrant
from bot.features.tournaments.rules.pairing import Pairing, Result
from bot.features.tournaments.rules.scores import scores

ROUNDS = (
    "1>9 2>10 3=11 4>12 13>5 14>6 7>15 8=16",
    "1=13 2>7 3>6 15>5 8>14 10>9 16>11 4= 12>",
    "1=2 3>8 4>13 5>11 16>7 15>10 12+14 9= 6>",
    "1>15 2>16 3=4 5=7 6>10 8>13 11+9",
    "1=4 2=3 5>10 6>8 11>7 14>13 16>15 9>",
)
"""A win, a draw or a win by forfeit. With no opponent it is a bye, for a point or for half."""
RESULTS = {">": Result.FIRST_WON, "=": Result.DRAWN, "+": Result.SECOND_FORFEITED}


def exercise():
    pairings = []
    for round, games in enumerate(ROUNDS, 1):
        for order, game in enumerate(games.split(), 1):
            first, sign, second = game.partition(game.strip("0123456789"))
            result = Result.BYE if sign == ">" and not second else RESULTS[sign]
            pairings.append(Pairing(round, order, int(first), int(second or 0) or None, result))
    entrants = tuple(Entrant(number, 1500, number, moved=True) for number in range(1, 17))
    crosstable = Crosstable(SWISS, 5, Stage.FINISHED, entrants, tuple(pairings))
    return {row.entrant.number: row for row in scores(crosstable)}


def test_buchholz_is_as_published():
    published = {1: 12.5, 2: 13, 3: 15.5, 4: 15, 5: 8.5, 8: 13.5, 11: 13.5, 16: 12.5}
    assert {number: exercise()[number].buchholz for number in published} == published


def test_buchholz_with_rounds_missed_is_as_published():
    """These are published less one unplayed round, which is worth the player's own points."""
    rows, published = exercise(), {9: 7.5, 12: 9.5, 14: 9}
    assert {n: rows[n].buchholz - rows[n].points for n in published} == published


def test_sonneborn_berger_is_as_published():
    assert [exercise()[number].sonneborn_berger for number in (11, 16)] == [5.75, 7.25]
