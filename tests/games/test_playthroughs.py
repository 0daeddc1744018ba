"""One recorded match of every variant, so that a change to the rules shows as a diff.

After a change that is meant, record them again, and read the diff before you commit it:

    python -m tests.games.test_playthroughs
"""

from difflib import unified_diff
from pathlib import Path

import pytest

from bot.games import GAMES
from bot.games.rules import replay
from bot.text import ENGLISH
from tests.games.variants import VARIANTS, random_match

FOLDER = Path(__file__).with_name("playthroughs")


def playthrough(rules):
    moves = random_match(rules, seed=0)
    *live, end = replay(rules, moves)
    yield f"# {rules.key}"
    yield ENGLISH(rules.title)
    yield ENGLISH(rules.summary)
    width = max(len(rules.write_board(position)) for position in live)
    for position, move in zip(live, moves, strict=True):
        side = ENGLISH(rules.side(position.turn))
        yield (
            f"  {rules.write_board(position):{width}}  {side:6} {move!s:5}"
            f" of {len(rules.moves(position)):3}  ({ENGLISH(rules.prompt(position))})"
        )
    winner = rules.result(end).winner
    verdict = "a draw" if winner is None else f"{ENGLISH(rules.side(winner))} wins"
    yield f"  {rules.write_board(end):{width}}  {verdict}"


def record(game):
    matches = ("\n".join(playthrough(rules)) for rules in VARIANTS if rules.game == game)
    return "\n\n".join(matches) + "\n"


@pytest.mark.parametrize("game", GAMES)
def test_every_variant_plays_as_recorded(game):
    recorded = (FOLDER / f"{game}.txt").read_text(encoding="utf-8").splitlines()
    diff = list(unified_diff(recorded, record(game).splitlines(), "recorded", "now", lineterm=""))
    if diff:
        pytest.fail("\n".join([*diff[:60], "", __doc__]), pytrace=False)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in GAMES:
        (FOLDER / f"{name}.txt").write_text(record(name), encoding="utf-8", newline="\n")
