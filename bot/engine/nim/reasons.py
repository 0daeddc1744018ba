"""Why a winning move in a pile game wins, in plain words."""

from bot.engine.nim.theorems import TERMS
from bot.engine.taking import explain_by_counting
from bot.games.analysis import Explanation
from bot.games.nim import NimPosition
from bot.games.notation import LETTERS
from bot.games.taking import RuleSet, Taking
from bot.text import Joined, Text, msg, msg_in, plural, sentences

_COPY = msg(
    "This move leaves the piles in matching pairs. Whatever they take from one pile, take the "
    "same from its twin."
)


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
    if left > max(after.piles):
        return _on_several_piles(taking, after)
    if taking.rule_set is RuleSet.GAME_1:
        return _by_fours(taking, left)
    return _by_terms(taking, left, taking.most(after.limit, left))


def _on_several_piles(taking: Taking, after: NimPosition) -> Explanation:
    if is_paired(after.piles) and not taking.misere:
        return Explanation(_COPY)
    if taking.rule_set is RuleSet.GAME_1:
        rests = tuple(chips % 4 for chips in after.piles)
        text = msg(
            "Only what is left of each pile after taking away fours matters. Those remainders "
            "are now a lost position of classic Nim."
        )
        return Explanation(text, " ".join(map(str, rests)))
    most = min(taking.most(after.limit, sum(after.piles)), max(after.piles))
    # Translators: {most} is a number of chips.
    text = msg("They may now take at most {most}, and you can answer each such take with a win.")
    return Explanation(text(most=most))


def _by_columns(taking: Taking, piles: tuple[int, ...]) -> Explanation:
    if is_paired(piles):
        plan = _COPY
    else:
        plan = msg(
            "Split each pile that it leaves into powers of two: every column then has an "
            "even count. Any reply makes a column odd, and you can even them up again."
        )
    ending = msg("Once only one pile has more than 1 chip, leave an odd number of lone chips.")
    return Explanation(sentences(plan, ending if taking.misere else None), _binary_table(piles))


def _binary_table(piles: tuple[int, ...]) -> Text:
    """Its one word comes last, where no length or script can push a column out of line."""
    places = range(max(piles).bit_length() - 1, -1, -1)
    rows = [("", [1 << place for place in places])]
    rows += [
        (f"{LETTERS[pile]} {chips:>2} =", [chips >> place & 1 for place in places])
        for pile, chips in enumerate(piles)
        if chips
    ]
    rows.append(("", [sum(chips >> place & 1 for chips in piles) for place in places]))
    table = "\n".join(f"{label:<6}" + "".join(f"{n:>3}" for n in row) for label, row in rows)
    # Translators: labels the row of a table that counts the ones in each column. Up to 7 letters.
    return Joined((table, msg_in("table", "count")), "  ")


def _by_fours(taking: Taking, left: int) -> Explanation:
    if taking.misere:
        text = plural(
            "This move leaves {count} chip, one more than a multiple of 4. Answer 1 with 3, 2 "
            "with 2 and 3 with 1, and they take the last.",
            "This move leaves {count} chips, one more than a multiple of 4. Answer 1 with 3, 2 "
            "with 2 and 3 with 1, and they take the last.",
            left,
        )
    else:
        text = plural(
            "This move leaves {count} chip, a multiple of 4. Answer 1 with 3, 2 with 2 and 3 with"
            " 1, and you take the last.",
            "This move leaves {count} chips, a multiple of 4. Answer 1 with 3, 2 with 2 and 3 "
            "with 1, and you take the last.",
            left,
        )
    return Explanation(text, f"{left} = {left // 4} × 4" + (" + 1" if taking.misere else ""))


def _by_terms(taking: Taking, left: int, most: int) -> Explanation:
    contested = left - taking.misere
    terms = TERMS[taking.rule_set](contested)
    if taking.misere:
        # Translators: {rest} is a number of chips.
        leaves = plural(
            "This move leaves {count} chip, or {rest} without the one that loses.",
            "This move leaves {count} chips, or {rest} without the one that loses.",
            left,
            rest=contested,
        )
    else:
        leaves = plural("This move leaves {count} chip.", "This move leaves {count} chips.", left)
    if taking.rule_set is RuleSet.GAME_2:
        split = msg(
            "Split {number} into powers of two, each as large as it can be: the smallest "
            "is {smallest}."
        )
    else:
        split = msg(
            "Split {number} into Fibonacci numbers, each as large as it can be: the "
            "smallest is {smallest}."
        )
    too_many = msg(
        "They would have to take that many to win, and may take at most {most}.", most=most
    )
    return Explanation(
        sentences(leaves, split(number=contested, smallest=terms[-1]), too_many),
        f"{contested} = {' + '.join(map(str, terms))}",
    )
