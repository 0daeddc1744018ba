"""The buttons that make a move."""

from random import Random

import pytest

from bot.games import GAMES
from cogs.kit.controls import KitVerb
from cogs.kit.keypads import KEYPADS
from tests.games.variants import VARIANTS
from tests.simulated import labels, moves, picture, text


def keypads(rules):
    """Each position of a random match, with its keypad after every run of first taps."""
    keypad = KEYPADS[rules.game]
    rng, position = Random(rules.key), rules.start()
    while legal := rules.moves(position):
        found, waiting = {}, [""]
        while waiting:
            if (picked := waiting.pop()) not in found:
                found[picked] = rows = keypad.keys(rules, position, picked)
                assert bool(keypad.half_move(rules, position, picked)) == bool(picked)
                waiting += [
                    k.argument for r in rows for k in r if k.verb is KitVerb.PICK and k.enabled
                ]
        yield legal, found
        position = rules.play(position, rng.choice(legal))


@pytest.fixture(scope="module", params=VARIANTS, ids=lambda rules: rules.key)
def turns(request):
    return list(keypads(request.param))


def test_every_legal_move_and_no_other_can_be_tapped(turns):
    for legal, found in turns:
        reached, forms = set(), []
        for rows in found.values():
            keys = [key for row in rows for key in row]
            assert len(rows) <= 4 and all(len(row) <= 5 for row in rows)
            assert len({(key.verb, key.argument) for key in keys}) == len(keys)
            reached |= {key.argument for key in keys if key.verb is KitVerb.MOVE and key.enabled}
            forms += [key.argument for key in keys if key.verb is KitVerb.ASK and key.enabled]
        wanted = set(map(str, legal))
        assert reached <= wanted
        assert all(move.startswith(tuple(forms)) for move in wanted - reached)


def test_a_double_tap_plays_nothing_but_one_tactix_chip(turns):
    for _, found in turns:
        for rows in found.values():
            for number, row in enumerate(rows):
                for column, key in enumerate(row):
                    if key.verb is not KitVerb.PICK or not key.enabled or not key.argument:
                        continue
                    after = found[key.argument]
                    assert len(after) == len(rows)
                    assert [k.label for k in after[number]] == [k.label for k in row]
                    under = after[number][column]
                    assert under.verb is KitVerb.PICK or under.argument == key.label


@pytest.mark.parametrize(
    ("game", "options", "taps", "says"),
    [
        ("ntt", {}, ["a2"], "**a2** is chosen"),
        ("ntt", {}, [7], "**7** is chosen"),
        ("ntt", {"size": 4}, ["a4"], "**a4** is chosen"),
        ("tactix", {}, ["b2"], "**b2** is chosen"),
        ("tactix", {"board": "6x6"}, ["Column b"], "**Column b** is chosen"),
        ("tactix", {"board": "6x6"}, ["Column b", "b5"], "**b5** is chosen"),
        ("nim", {}, ["b"], "Pile **b** is chosen"),
    ],
)
async def test_a_half_made_move_is_named_and_marked(world, game, options, taps, says):
    board = await world.start(game, **options)
    before = text(board), (await picture(board)).tobytes()
    await world.click(world.alice, board, *taps)
    assert says in text(board) and (await picture(board)).tobytes() != before[1]
    assert world.env.http_requests[-1].json["data"]["embeds"] and moves(board) == []
    await world.click(world.alice, board, "Back")
    assert (text(board), (await picture(board)).tobytes()) == before


@pytest.mark.parametrize("game", GAMES)
async def test_anyone_may_read_the_rules_of_a_live_board(world, game):
    options = {} if game == "ntt" else {"rules": "game-3"}
    board = await world.start(game, **options)
    before = text(board), labels(board)
    rules = await world.click(world.carol, board, "Rules")
    says = "add up to 15" if game == "ntt" else "twice as many"
    assert rules.ephemeral and says in text(rules) and "Tap " in text(rules)
    assert (text(board), labels(board)) == before
