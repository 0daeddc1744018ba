from collections import Counter
from random import Random

from bot.features.crowds.rules import Tally, Vote, rank_voters
from bot.games.players import Human


def test_a_tie_gives_each_leader_the_same_chance_and_the_others_none():
    tally, rng = Tally({"a:1": 4, "a:2": 3, "a:3": 4}), Random(1)
    drawn = Counter(tally.choose(rng) for _ in range(1000))
    assert drawn.keys() == {"a:1", "a:3"} and 450 < drawn["a:1"] < 550


def test_voters_go_by_their_newest_name_and_unjudged_votes_count_for_nothing():
    votes = [
        Vote(Human(1, "New"), 4, "x"),
        Vote(Human(1, "Old"), 0, "x"),
        Vote(Human(2, "Unjudged"), 4, "y"),
    ]
    ((player, best, judged),) = rank_voters(votes, {(0, "x"): True})
    assert (player.name, best, judged) == ("New", 1, 1)
