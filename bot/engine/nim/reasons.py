"""Why a winning move in a pile game wins, in plain words."""

from bot.domain.analysis import Explanation
from bot.engine.nim.theorems import TERMS
from bot.engine.taking import counted, explain_by_counting
from bot.games.nim import NimPosition
from bot.games.notation import LETTERS
from bot.games.taking import RuleSet, Taking

_TERM_NAMES = {RuleSet.GAME_2: "powers of two", RuleSet.GAME_3: "Fibonacci numbers"}


def is_paired(piles: tuple[int, ...]) -> bool:
    """Whether every pile has a twin of the same size."""
    return all(piles.count(chips) % 2 == 0 for chips in piles if chips)


def explain_win(taking: Taking, taken: int, after: NimPosition) -> Explanation:
    """``after`` is lost for its mover, whose opponent has just taken ``taken`` chips."""
    left = sum(after.piles)
    if reason := explain_by_counting(taking, taken, left, lone=max(after.piles) == 1):
        return reason
    if taking.rule_set is RuleSet.CLASSIC:
        return _by_columns(taking, after.piles)
    if taking.rule_set is RuleSet.GAME_1:
        return _by_fours(taking, left)
    return _by_terms(taking, left, taking.most(after.limit, left))


def _by_columns(taking: Taking, piles: tuple[int, ...]) -> Explanation:
    if is_paired(piles):
        text = (
            "It leaves the piles in matching pairs. Whatever they take from one pile, take the "
            "same from its twin."
        )
    else:
        text = (
            "Split each pile that it leaves into powers of two: every column then has an even "
            "count. Any reply makes a column odd, and you can even them up again."
        )
    if taking.misere:
        text += " Once only one pile has more than 1 chip, leave an odd number of lone chips."
    places = range(max(piles).bit_length() - 1, -1, -1)
    rows = [("", [1 << place for place in places])]
    rows += [
        (f"{LETTERS[pile]} {chips:>2} =", [chips >> place & 1 for place in places])
        for pile, chips in enumerate(piles)
        if chips
    ]
    rows.append(("count", [sum(chips >> place & 1 for chips in piles) for place in places]))
    lines = [f"{label:<6}" + "".join(f"{n:>3}" for n in numbers) for label, numbers in rows]
    return Explanation(text, "\n".join(lines))


def _by_fours(taking: Taking, left: int) -> Explanation:
    kind, taker = ("one more than a", "they") if taking.misere else ("a", "you")
    return Explanation(
        f"It leaves {left} chips, {kind} multiple of 4. Answer 1 with 3, 2 with 2 and 3 with 1, "
        f"and {taker} take the last.",
        f"{left} = {left // 4} × 4" + (" + 1" if taking.misere else ""),
    )


def _by_terms(taking: Taking, left: int, most: int) -> Explanation:
    contested = left - taking.misere
    terms = TERMS[taking.rule_set](contested)
    aside = f", or {contested} without the one that loses" if taking.misere else ""
    return Explanation(
        f"It leaves {counted(left)}{aside}. Split {contested} into {_TERM_NAMES[taking.rule_set]}, "
        f"each as large as it can be: the smallest is {terms[-1]}. They would have to take that "
        f"many to win, and may take at most {most}.",
        f"{contested} = {' + '.join(map(str, terms))}",
    )
