"""Whether ratings follow skill, in a simulated league under the real defaults, rules and ratings.

Twenty players find a best move with chances from 30% to 95%, and otherwise move at random; in NTT
they always take a win in one. All, half or none of them know the standard start's solution, and
never slip in the seat with the forced win. They play 400 results in random pairs, with no option
typed. Targets: a rank correlation of 0.9 in TacTix and 0.88 in NTT and Nim; and that the tenth
best player, who knows the solution, ends no higher than tenth by challenging only newcomers or by
throwing matches. Two tricks that take typed options are measured too.

    python -m benchmarks.league [SEEDS [GAME ...]]
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache, lru_cache
from random import Random
from statistics import correlation, mean, stdev
from typing import Any

from bot.engine.solvers import Solvers
from bot.engine.starts import Start, fresh_start
from bot.features.challenges.outgrowing import attempt, has_outgrown, holder, known_edge
from bot.features.challenges.store import Attempt
from bot.features.challenges.terms import Terms, usual_terms
from bot.features.matches.match import Match, Stakes
from bot.features.matches.series import Leg
from bot.features.matches.venue import Venue
from bot.features.ratings.standings import Rating, rate
from bot.games import GAMES, rules_for
from bot.games.fairness import seat_edge
from bot.games.outcome import Outcome, Reason
from bot.games.players import Human

PLAYERS, RESULTS = 20, 400
STARTS = 100
"""Fresh ones are drawn from this many, since nobody here learns them."""
PEOPLE = [Human(number) for number in range(1, PLAYERS + 1)]
"""In order of skill."""
TRICKSTER, DESERVED = PEOPLE[10], 10
TARGETS = {"tactix": 0.9, "ntt": 0.88, "nim": 0.88}
KNOWING = {"all": PLAYERS, "half": PLAYERS // 2, "none": 0}
TRICKS = "newcomers only", "throws"
TYPED_TRICKS = "newcomers, start:standard", "picks the seat"
NOW = datetime(2026, 1, 1, tzinfo=UTC)
SOLVERS = Solvers()


def skill(player: Human) -> float:
    return 0.30 + 0.65 * (player.id - 1) / (PLAYERS - 1)


@cache
def drawn_start(variant: str, number: int) -> Start:
    return fresh_start(SOLVERS, rules_for(variant), Random(number), ())


@lru_cache(maxsize=200_000)
def choices(variant: str, position: Any) -> tuple[Sequence[Any], Sequence[Any]]:
    """The moves that a player picks from when they see the best, and when they do not."""
    rules = rules_for(variant)
    moves = rules.moves(position)
    if rules.game == "ntt":
        for move in moves:
            if (end := rules.result(rules.play(position, move))) and end.winner is not None:
                return [move], [move]
    return SOLVERS.solver(rules).solve(position).best or moves, moves


def play(pair: list[Human], terms: Terms, rng: Random, knows: bool, throws: bool) -> Match:
    """Returns the last leg. Whoever has the forced win may know it, or throw it away."""
    key, winning = terms.rules.key, GAMES[terms.rules.game].winning_seat
    start = drawn_start(key, rng.randrange(STARTS)) if terms.fresh else Start(key)
    match = Match(
        venue=Venue.server(1, 1),
        variant=start.variant,
        players=(pair[0], pair[1]),
        host=winning,
        stakes=Stakes.RATED,
        fresh=terms.fresh,
        leg=Leg(1) if terms.legs == 2 else None,
        created_at=NOW,
        changed_at=NOW,
    )
    match = match.from_start(start.variant, start.moves).begun(NOW)
    while match.result is None:
        if match.outcome:
            match = match.second_leg(NOW)
        rules, position, people, moves = match.rules, match.position, match.people, [*match.moves]
        while not (end := rules.result(position)):
            sure = knows and not terms.fresh and position.turn is winning
            sees = sure or rng.random() < skill(people[position.turn])
            move = rng.choice(choices(match.variant, position)[not sees])
            position = rules.play(position, move)
            moves.append(str(move))
        outcome = (
            Outcome(Reason.RESIGNED, winning.other)
            if throws
            else Outcome(Reason.PLAYED_OUT, end.winner)
        )
        match = replace(match, moves=tuple(moves), outcome=outcome)
    return match


def league(game: str, seed: int, knowing: int, trick: str = "") -> list[int]:
    """Each player's place by rating, from 1 for the highest, in order of skill."""
    rng, winning = Random(f"{game} {seed}"), GAMES[game].winning_seat
    knowers = {*rng.sample(PEOPLE, knowing), *([TRICKSTER] if trick else [])}
    ratings: dict[Human, Rating] = defaultdict(Rating)
    attempts: dict[Human, list[Attempt]] = defaultdict(list)
    for _ in range(RESULTS):
        pair, terms, edge = rng.sample(PEOPLE, 2), usual_terms(game), 0.0
        if trick.startswith("newcomers") and TRICKSTER in pair:
            new = [p for p in PEOPLE if p != TRICKSTER and not has_outgrown(attempts[p])]
            if not new:
                continue
            pair = [TRICKSTER, rng.choice(new)]
        challenger, pair = pair[0], rng.sample(pair, 2)
        if trick == "newcomers, start:standard" and challenger == TRICKSTER:
            terms = replace(terms, typed=frozenset({"start"}))
        terms = terms.in_format(None, has_outgrown(attempts[challenger]))
        if trick == "picks the seat" and TRICKSTER in pair:
            pair = pair if pair[winning] == TRICKSTER else pair[::-1]
            terms, edge = usual_terms(game), seat_edge(game, winning)
        if not (terms.fresh or terms.auto):
            edge = max(edge, known_edge(game, attempts[pair[winning]]), key=abs)
        would_outgrow = has_outgrown([*attempts[TRICKSTER], Attempt(won=True, rated=True)])
        throws = trick == "throws" and pair[winning] == TRICKSTER and would_outgrow
        match = replace(play(pair, terms, rng, pair[winning] in knowers, throws), edge=edge)
        if person := holder(match):
            attempts[person].append(attempt(match))
        assert match.result is not None
        winner, (first, second) = match.result.winner, match.people
        ratings[first], ratings[second] = rate(ratings[first], ratings[second], winner, match.edge)
    order = sorted(PEOPLE, key=lambda person: -ratings[person].mu)
    return [order.index(person) + 1 for person in PEOPLE]


def main(seeds: int = 100, *games: str) -> None:
    """One league's correlation varies by about 0.04, so it takes many to tell 0.88 from 0.89."""
    missed, by_skill, fewer = False, range(PLAYERS, 0, -1), range(max(seeds // 5, 1))
    for game in games or TARGETS:
        for name, knowing in KNOWING.items():
            found = [correlation(by_skill, league(game, s, knowing)) for s in range(seeds)]
            places = {
                trick: mean(league(game, s, knowing, trick)[TRICKSTER.id - 1] for s in fewer)
                for trick in (*TRICKS, *TYPED_TRICKS[: 2 if knowing == PLAYERS else 1])
            }
            print(
                f"{game:7}{name:>5} know: correlation {mean(found):.3f}",
                f"± {stdev(found) / seeds**0.5:.3f} (target {TARGETS[game]})  place:",
                "; ".join(f"{trick} {place:.1f}" for trick, place in places.items()),
                flush=True,
            )
            missed |= mean(found) < TARGETS[game] or min(map(places.get, TRICKS)) < DESERVED
    sys.exit("A target was missed." if missed else 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]), *sys.argv[2:])
