"""Reads the claims back out of each explanation, and checks them against the rules."""

import re
from collections import Counter
from random import Random

import pytest

from bot.engine.ntt.search import SMALLEST_TABLE, Searched, new_table
from bot.games.ntt import NttPosition
from bot.games.players import Level
from bot.text import ENGLISH
from tests.engine.ntt.oracle import (
    LARGE,
    SMALL,
    after,
    late_positions,
    positions,
    safe_moves,
    slow_score,
    winning_moves,
)

LINE = r"(row \d|column \w|the diagonal from \w\d to \w\d)"


class Claims:
    """One method for each sentence that an explanation may hold, true if the sentence is."""

    def __init__(self, rules, position, move):
        self.rules, self.position, self.move = rules, position, move
        self.child = rules.play(position, move)
        self.score = -slow_score(rules, self.child)

    def indexes(self, name):
        size, words = self.rules.size, name.split()
        if words[0] == "row":
            return [(int(words[1]) - 1) * size + i for i in range(size)]
        if words[0] == "column":
            return ["abcd".index(words[1]) + i * size for i in range(size)]
        first, last = (self.rules.index(self.rules.read_move(f"{c}=1").cell) for c in words[3::2])
        return list(range(first, last + 1, (last - first) // (size - 1)))

    def threatens(self, number, cell):
        cells = list(self.child.cells)
        index = self.rules.index(self.rules.read_move(f"{cell}=1").cell)
        free, cells[index] = not cells[index], int(number)
        held = int(number) in self.rules.numbers(self.child, self.position.turn)
        return free and held and self.rules.winning_lines(NttPosition(tuple(cells)))

    def wins(self, name, terms, total):
        numbers = [self.child.cells[i] for i in self.indexes(name)]
        stated = list(map(int, terms.split(" + ")))
        return numbers == stated and sum(numbers) == int(total) == self.rules.target

    def fills(self):
        return self.rules.result(self.child).winner is None

    def gives(self, cornered, name):
        replies = winning_moves(self.rules, self.child)
        on_line = any(self.rules.index(reply.cell) in self.indexes(name) for reply in replies)
        others = set(safe_moves(self.rules, self.position))
        return on_line and bool(cornered) == (not others)

    def blocks(self, name, number):
        indexes = self.indexes(name)
        return (
            [i for i in indexes if not self.position.cells[i]] == [self.rules.index(self.move.cell)]
            and sum(self.position.cells[i] for i in indexes) + int(number) == self.rules.target
            and int(number) in self.rules.numbers(self.position, self.child.turn)
        )

    def forks(self, count, listed):
        found = re.findall(r"your (\d+) on (\w\d)", listed)
        counted = len({cell for _, cell in found}) == {"two": 2, "three": 3}[count]
        return counted and all(self.threatens(*threat) for threat in found)

    def forces(self, number, cell):
        cells = {str(reply.cell) for reply in safe_moves(self.rules, self.child)}
        return self.threatens(number, cell) and cells == {cell}

    def unblockable(self, number, cell):
        return self.threatens(number, cell) and self.corners()

    def corners(self):
        return not safe_moves(self.rules, self.child)

    def is_safe(self):
        return not winning_moves(self.rules, self.child)

    def wins_within(self, count=2):
        return self.score == self.position.cells.count(0) - 2 * (int(count) - 1) > 0

    def draws(self):
        return self.score == 0

    def hopeless(self):
        return slow_score(self.rules, self.position) < 0

    def loses(self):
        return self.score < 0


SENTENCES = {
    rf"This move wins now: {LINE} makes (.+) = (\d+)": Claims.wins,
    r"This move fills the last cell, and the match is drawn": Claims.fills,
    rf"(?:(No move is safe, and this one)|This move) leaves them {LINE} to complete, .*": (
        Claims.gives
    ),
    rf"This move blocks {LINE}, which needs their (\d+)": Claims.blocks,
    r"This move makes (\w+) threats, (.+), and they can block only one": Claims.forks,
    r"This move threatens to win with your (\d+) on (\w\d), so they must fill that cell": (
        Claims.forces
    ),
    r"This move threatens to win with your (\d+) on (\w\d), and any block .*": Claims.unblockable,
    r"This move leaves them no safe move: .*": Claims.corners,
    r"This move leaves them no line to complete": Claims.is_safe,
    r"You win on your next move": Claims.wins_within,
    r"This move forces a win within (\d) of your moves, counting this one": Claims.wins_within,
    r"This move holds the draw": Claims.draws,
    r"Every move loses against perfect play, .*": Claims.hopeless,
    r"This move loses against perfect play, .*": Claims.loses,
}


def test_every_sentence_about_every_move_is_true(ntt_solvers):
    seen = Counter()
    for rules, position in late_positions():
        for move in rules.moves(position):
            text = ENGLISH(ntt_solvers.solver(rules).explain(position, move).text)
            claims = Claims(rules, position, move)
            for sentence in text.removesuffix(".").split(". "):
                (found,) = filter(None, (re.fullmatch(form, sentence) for form in SENTENCES))
                assert SENTENCES[found.re.pattern](claims, *found.groups()), (position, move, text)
                seen[found.re.pattern] += 1
    assert set(seen) == set(SENTENCES)


def test_length_of_a_win_in_the_middle_of_4x4_is_true(large):
    exact, counted = Searched(new_table(SMALLEST_TABLE)), 0
    for position in positions(LARGE, 7, 18):
        move = large.choose(position, Level.HARD, Random(0))
        verdict = exact.judge(bytes(position.cells), (LARGE.index(move.cell), move.number))
        text = ENGLISH(large.explain(position, move).text)
        assert ("holds the draw" in text) == (verdict.value == "draw")
        if verdict.within and verdict.within > 1:
            assert ("next move" if verdict.within == 2 else f"within {verdict.within} ") in text
            counted += 1
    assert counted


@pytest.mark.parametrize(
    ("rules", "moves", "move", "words"),
    [
        (SMALL, "a1=1 b1=6 b3=3", "c1=8", "This move wins now: row 1 makes 1 + 6 + 8 = 15."),
        (SMALL, "b1=1 a1=6", "c1=7", "This move blocks row 1, which needs their 8."),
        (LARGE, "a1=1", "b3=2", "The result is not proved from here"),
    ],
)
def test_explanation_reads_as_a_player_would_say_it(ntt_solvers, rules, moves, move, words):
    explanation = ntt_solvers.solver(rules).explain(after(rules, moves), rules.read_move(move))
    assert words in ENGLISH(explanation.text)
