"""Bouton's Nim, with or without dice, and games 1 to 3 on piles."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from bot.games.boards import board_text, required_board, split_rows
from bot.games.errors import NoSuchPile, PileTooSmall, PositionFinished, Unreadable
from bot.games.move_lines import read_move_line
from bot.games.notation import LETTERS, tidy, unpunctuated
from bot.games.rules import Opening, Options, Seat
from bot.games.taking import Last, RuleSet, Taking, TakingGame, TakingRules
from bot.games.taking_prompts import taking_prompt
from bot.text import Text, msg, msg_in, sentences

MOST_PILES = 5
LARGEST_PILE = 25
LARGEST_SINGLE_PILE = 100
SEVERAL_PILES = (RuleSet.CLASSIC, RuleSet.DICE)
"""By default. The other rules have one pile by default, which may be larger."""

_SIDES = (
    # Translators: the name of the player who moves first in Nim.
    msg_in("side", "First"),
    # Translators: the name of the player who moves second in Nim.
    msg_in("side", "Second"),
)
# Translators: {piles} is a number of piles.
_CLASSIC_PILES = msg(
    "Classic Nim takes 1 to {piles} piles of {least} to {most} chips, such as 3 5 7."
)
# Translators: {piles} is a number of piles.
_DICE_PILES = msg(
    "Nim with dice takes 1 to {piles} piles of {least} to {most} chips, such as 3 5 7."
)


@dataclass(frozen=True, slots=True)
class NimPosition:
    piles: tuple[int, ...]
    limit: int | None = None
    """In games 2 and 3, the most the mover may take; ``None`` for the opening move. With dice,
    the roll; ``None`` before it."""
    turn: Seat = Seat.FIRST


class NimMove(NamedTuple):
    pile: int
    take: int

    def __str__(self) -> str:
        return f"{LETTERS[self.pile]}:{self.take}"


@dataclass(frozen=True, slots=True)
class NimRules(TakingRules[NimPosition]):
    piles: tuple[int, ...]
    taking: Taking
    limit: int | None = None

    game = "nim"

    @property
    def title(self) -> Text:
        piles, rules = self.write_board(self.start()), self.taking.title
        if self.taking.misere:
            # Translators: {piles} is such as "3 5 7", and {rules} such as "take 1 to 3".
            return msg("Nim {piles}, {rules}, last chip loses", piles=piles, rules=rules)
        # Translators: {piles} is such as "3 5 7", and {rules} such as "take 1 to 3".
        return msg("Nim {piles}, {rules}, last chip wins", piles=piles, rules=rules)

    @property
    def summary(self) -> Text:
        if len(self.piles) > 1:
            turns = msg("Take turns to remove chips from one pile of your choice.")
        else:
            turns = msg("Take turns to remove chips from the pile.")
        return sentences(turns, self.taking.summary(self.limit))

    def side(self, seat: Seat, first_mark: str = "x") -> Text:
        return _SIDES[seat]

    def start(self) -> NimPosition:
        return NimPosition(self.piles, self.limit)

    def count(self, position: NimPosition) -> int:
        return sum(position.piles)

    def moves(self, position: NimPosition) -> tuple[NimMove, ...]:
        most = self.most(position)
        return tuple(
            NimMove(pile, take)
            for pile, chips in enumerate(position.piles)
            for take in range(1, min(chips, most) + 1)
        )

    def play(self, position: NimPosition, move: NimMove) -> NimPosition:
        piles = list(position.piles)
        if not any(piles):
            raise PositionFinished
        if not 0 <= move.pile < len(piles) or not piles[move.pile]:
            left = tuple(LETTERS[pile] for pile, chips in enumerate(piles) if chips)
            raise NoSuchPile(LETTERS[move.pile], left)
        if move.take < 1:
            raise Unreadable(msg("Take at least 1 chip."))
        if move.take > piles[move.pile]:
            most = min(self.most(position), piles[move.pile])
            raise PileTooSmall(LETTERS[move.pile], piles[move.pile], most)
        self.taking.check_take(move.take, position.limit, sum(piles))
        piles[move.pile] -= move.take
        return NimPosition(tuple(piles), self.taking.limit_after(move.take), position.turn.other)

    def prompt(self, position: NimPosition) -> Text:
        if sum(map(bool, position.piles)) > 1 and self.taking.rule_set is RuleSet.CLASSIC:
            if self.taking.misere:
                return msg("Take any number from one pile; the last chip loses.")
            return msg("Take any number from one pile; the last chip wins.")
        chips, typed = sum(position.piles), position.piles == self.piles
        reach = max(position.piles)
        return taking_prompt(self.taking, position.limit, reach, chips, typed=typed, adjacent=False)

    def read_move(self, text: str) -> NimMove:
        """``b:3``, ``B 3``, ``3 from b``, ``2:3``; with one pile, the count alone."""
        plain = re.sub(r"\b(take|pile|chips?)\b ?", "", tidy(text, "move")).strip()
        if len(self.piles) == 1 and re.fullmatch("[0-9]{1,9}", plain):
            return NimMove(0, int(plain))
        found = (
            re.fullmatch(r"(?P<pile>[a-z])[ :=,]*(?P<take>[0-9]{1,9})", plain)
            or re.fullmatch(r"(?P<pile>[1-9]) ?: ?(?P<take>[0-9]{1,9})", plain)
            or re.fullmatch(r"(?P<take>[0-9]{1,9})(?: from)?[ :,]*(?P<pile>[a-z])", plain)
        )
        if found is None:
            raise Unreadable(msg("Give a move as a pile letter and how many to take, such as a:3."))
        name = found["pile"]
        return NimMove(int(name) - 1 if name.isdigit() else LETTERS.index(name), int(found["take"]))

    def write_board(self, position: NimPosition) -> str:
        return " ".join(map(str, position.piles))

    def fingerprint(self, position: NimPosition) -> tuple[int, ...]:
        return tuple(sorted(chips for chips in position.piles if chips))


class Nim(TakingGame[NimRules]):
    name = "nim"
    title = msg("Nim")
    key_form = "(?P<rules>[^:]*):(?P<last>[^:]*):(?P<piles>[0-9o., /]+)"
    winning_seat_scores = 0.99  # The win fits in a sentence, so players are taken to know it.

    def variant(self, options: Options, rng: Random) -> NimRules:
        taking = Taking.read(options, RuleSet.CLASSIC)
        given = _usual_piles(taking) if options.get("piles") is None else options["piles"]
        return NimRules(_read_piles(given, taking, least=1), taking)

    def from_key(self, parts: Sequence[str]) -> NimRules:
        rule_set, last, piles, *limit = parts
        taking = Taking(RuleSet(rule_set), Last(last))
        return NimRules(tuple(map(int, piles.split(","))), taking, *map(int, limit))

    def read_position(self, options: Options) -> tuple[NimRules, NimPosition]:
        taking = Taking.read(options, RuleSet.CLASSIC)
        board = required_board(options, "3 5 7")
        example = "3 4 5: a:1, c:2" if taking.rule_set in SEVERAL_PILES else "30: a:1, a:1"
        if line := read_move_line(board, example):
            rules = NimRules(_read_piles(line.start or _usual_piles(taking), taking, 0), taking)
            return rules, line.play_taking(rules, options, example)
        piles = _read_piles(board, taking, least=0)
        return NimRules(piles, taking), NimPosition(piles, taking.read_limit(options, sum(piles)))

    def opening(self, rules: NimRules, position: NimPosition) -> Opening:
        return Opening(replace(rules, piles=position.piles, limit=rules.useful_limit(position)))

    def is_standard(self, rules: NimRules) -> bool:
        usual = self.variant({"rules": rules.taking.rule_set.value}, Random(0))
        return rules.start() == usual.start()

    def fair_rules(self, rules: NimRules) -> NimRules:
        """Binary sums settle any classic piles, but no rule is known for game 3 on three."""
        fair = {"rules": "game-3", "last": rules.taking.last.value, "piles": "3 5 7"}
        return rules if rules.dice else self.variant(fair, Random(0))

    def fresh_title(self, rules: NimRules) -> Text:
        wins = msg("Nim, new piles, {rules}, last chip wins")
        loses = msg("Nim, new piles, {rules}, last chip loses")
        return (loses if rules.taking.misere else wins)(rules=rules.taking.title)


def _usual_piles(taking: Taking) -> str:
    return "3 5 7" if taking.rule_set in SEVERAL_PILES else "20"


def _read_piles(given: object, taking: Taking, least: int) -> tuple[int, ...]:
    rows = split_rows(board_text(given))
    if rows.printed and len(rows.texts) > 1 and any(" " in row for row in rows.texts):
        raise Unreadable(msg("Give the size of each pile in one list, such as [3, 5, 7]."))
    plain = " ".join(rows.texts)
    if not rows.printed:
        plain = unpunctuated(plain).strip("[]() ")
    readable = re.fullmatch(r"[0-9]{1,9}(?:(?:[ ,;/]+|-)[0-9]{1,9})*", plain)
    piles = tuple(map(int, re.findall("[0-9]+", plain))) if readable else ()
    several = 1 <= len(piles) <= MOST_PILES and all(least <= n <= LARGEST_PILE for n in piles)
    if taking.rule_set in SEVERAL_PILES:
        if not several:
            limits = _DICE_PILES if taking.dice else _CLASSIC_PILES
            raise Unreadable(limits(piles=MOST_PILES, least=least, most=LARGEST_PILE))
    elif not (2 * least <= piles[0] <= LARGEST_SINGLE_PILE if len(piles) == 1 else several):
        # Translators: {rules} is such as "game-1", and the other gaps are numbers. {piles} is a
        # number of piles.
        limits = msg(
            "Nim {rules} takes one pile of {fewest} to {largest} chips, such as 20, or 2 to "
            "{piles} piles of {least} to {most}."
        )
        one = {"fewest": 2 * least, "largest": LARGEST_SINGLE_PILE}
        raise Unreadable(
            limits(rules=taking.rule_set, **one, piles=MOST_PILES, least=least, most=LARGEST_PILE)
        )
    return piles
