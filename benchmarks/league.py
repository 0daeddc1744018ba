"""Whether ratings follow skill, in a simulated league run through the real rules and ratings.

Twenty players find a best move with chances from 30% to 95%, and otherwise move at random; in NTT
they always take a win in one. They play 400 results in random pairs. Targets: a rank correlation
of 0.9 for fair TacTix, 0.85 for NTT and 0.75 for Nim, and a seat-picker outside the top third.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from random import Random
from statistics import correlation, mean

from bot.engine.solvers import Solvers
from bot.engine.starts import Start, fresh_start
from bot.features.matches.match import Match, Stakes
from bot.features.matches.series import Leg
from bot.features.matches.venue import Venue
from bot.features.ratings.standings import Rating, rate
from bot.games import GAMES
from bot.games.analysis import Value
from bot.games.fairness import fair_rules, seat_edge
from bot.games.players import Human
from bot.games.rules import ROLLS, Seat

PLAYERS, RESULTS, PICKER = 20, 400, 10
TARGETS = {"tactix": 0.9, "ntt": 0.85, "nim": 0.75}
NOW = datetime(2026, 1, 1, tzinfo=UTC)
SOLVERS = Solvers()


def skill(player: Human) -> float:
    return 0.30 + 0.65 * (player.id - 1) / (PLAYERS - 1)


def choose(match: Match, rng: Random, mirror: bool) -> object:
    rules, position = match.rules, match.position
    moves = rules.moves(position)
    if match.game == "ntt":
        for move in moves:
            if (end := rules.result(rules.play(position, move))) and end.winner is not None:
                return move
    knows = mirror and match.turn is Seat.SECOND
    if knows or rng.random() < skill(match.people[match.turn]):
        return rng.choice(SOLVERS.solver(rules).solve(position).best or moves)
    return rng.choice(moves)


def play(pair: list[Human], start: Start, legs: int, rng: Random, mirror: bool) -> Match:
    """Returns the last leg."""
    match = Match(
        venue=Venue.server(1, 1),
        variant=start.variant,
        players=(pair[0], pair[1]),
        host=Seat.FIRST,
        stakes=Stakes.RATED,
        leg=Leg(1) if legs == 2 else None,
        created_at=NOW,
        changed_at=NOW,
    )
    match = match.from_start(start.variant, start.moves).begun(NOW)
    while match.result is None:
        if match.outcome:
            match = match.second_leg(NOW)
        if match.awaits_roll:
            match = match.rolled(rng.choice(ROLLS))
        match = match.play(match.player(match.turn), str(choose(match, rng, mirror)), NOW)
    return match


def league(game: str, seed: int, fair: bool, picker: bool = False, allow: bool = True) -> list[int]:
    """Each player's rank by rating, from 0 for the lowest, in order of skill.

    On the standard TacTix board everyone knows the mirror. A ``picker`` of middling skill always
    takes the seat with the forced win, which the rating may ``allow`` for.
    """
    rng, rules = Random(f"{game} {seed}"), GAMES[game].variant({}, Random(0))
    people = [Human(number) for number in range(1, PLAYERS + 1)]
    ratings: dict[Human, Rating] = defaultdict(Rating)
    won = Seat(SOLVERS.solver(rules).solve(rules.start()).value is Value.LOSS)
    for _ in range(RESULTS):
        pair, edge = rng.sample(people, 2), 0.0
        if picker and people[PICKER] in pair:
            pair = pair if pair[won] == people[PICKER] else pair[::-1]
            edge = allow * seat_edge(game, won)
        start = fresh_start(SOLVERS, fair_rules(rules), rng, ()) if fair else Start(rules.key)
        mirror = game == "tactix" and not fair
        match = replace(play(pair, start, 1 + fair, rng, mirror), edge=edge)
        assert match.result is not None
        winner, (first, second) = match.result.winner, match.people
        ratings[first], ratings[second] = rate(ratings[first], ratings[second], winner, match.edge)
    order = sorted(people, key=lambda person: ratings[person].mu)
    return [order.index(person) for person in people]


def main(seeds: int = 10) -> None:
    missed = False
    for game, target in TARGETS.items():
        standard, fair = (
            mean(correlation(range(PLAYERS), league(game, seed, fair)) for seed in range(seeds))
            for fair in (False, True)
        )
        unchecked, allowed = (
            mean(PLAYERS - league(game, s, False, True, allow)[PICKER] for s in range(seeds))
            for allow in (False, True)
        )
        print(
            f"{game:7} correlation: standard {standard:.2f}, fair {fair:.2f} (target {target})   "
            f"seat-picker's place of {PLAYERS}: {allowed:.1f}, or {unchecked:.1f} if unchecked",
            flush=True,
        )
        missed |= fair < target or allowed < PLAYERS / 3
    sys.exit("A target was missed." if missed else 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
