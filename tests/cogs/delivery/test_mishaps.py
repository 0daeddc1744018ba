"""Wrong taps, hostile names, restarts, and messages that are gone."""

import asyncio
import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.matches.board_rows import COMPUTER_PATIENCE
from bot.features.matches.service import MatchService
from cogs.delivery.routes import ROUTES
from cogs.features.home.verbs import HomeVerb
from cogs.features.matches import changing
from cogs.features.matches.verbs import MatchVerb
from cogs.features.privacy.verbs import PrivacyVerb
from cogs.features.ratings.verbs import RatingVerb
from cogs.kit.controls import VERBS, Control, KitVerb, UnknownControl
from tests.simulated import enabled, internals, match_id, moves, picture, text
from tests.simulated.world import answer


@pytest.mark.parametrize(
    "name",
    ["@everyone", "`x` **y** __z__", "\u202eevil", "<@1> [a](https://a.example)", "# ||שלום||"],
)
async def test_a_name_stays_text_and_only_the_opponent_is_pinged(world, name):
    odd = world.add_member(name)
    board = await world.start(first=odd)
    await world.play_out(board, level="hard")
    screens = [
        await world.slash(odd, f"ntt {command}") for command in ("leaderboard", "stats", "review")
    ]
    assert world.pings() == [world.bob.id]

    shown = re.search(r"^(.*) \(Odd\)(?:: Rating.*)?$", board.embeds[0].description, re.M)[1]
    assert all(shown in text(screen) for screen in screens)
    assert not re.search(r"[`*_<\[|#\u202e]|@\w|://", re.sub(r"\\.", "", shown))
    assert re.sub(r"[\\\u200b\u2068\u2069]", "", shown) == name.replace("\u202e", "")


async def test_three_matches_share_a_channel(world):
    pairs = [(world.alice, world.bob), (world.bob, world.carol), (world.carol, world.alice)]
    shown = [await world.start(first=first, second=second) for first, second in pairs]
    lines = [("a1=1", "a2=2"), ("b1=3", "b2=4"), ("c1=5", "c2=6")]
    for turn in range(2):
        for board, line in zip(shown, lines, strict=True):
            await world.play(board, line[turn])
    assert [tuple(moves(board)) for board in shown] == lines


async def test_a_tap_by_a_spectator_out_of_turn_or_after_the_end_changes_nothing(world):
    board = await world.start()
    before = await world.stored(board), board.components
    for label in ("a1", "Resign"):
        assert "not playing" in await world.refusal(world.click(world.carol, board, label))
    assert "wait for **Alice**" in await world.refusal(world.click(world.bob, board, "a1"))
    assert (await world.stored(board), board.components) == before

    old = enabled(board)["a1"]
    await world.play_out(board)
    before = await world.stored(board), board.components
    late = answer(await internals.tap_any_id(world.alice, board, old))
    assert late.ephemeral and "is over" in late.content
    assert (await world.stored(board), board.components) == before


async def test_a_second_tap_of_one_button_plays_one_move(world):
    board = await world.slash(
        world.alice, "nim ai", difficulty="easy", rules="game-1", side="first"
    )
    take_one = enabled(board)["1"]
    await world.click(world.alice, board, "1")
    again = answer(await internals.tap_any_id(world.alice, board, take_one))
    assert again.ephemeral and "out of date" in again.content and len(moves(board)) == 2


async def test_a_tap_redraws_a_board_whose_move_was_stored_but_never_shown(world):
    board = await world.start()
    await world.click(world.alice, board, "a1")
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    await world.alice.click(board, label="1")
    internals.forget_unanswered(world.env)
    assert moves(board) == [] and (await world.stored(board)).moves == ("a1=1",)
    assert "out of date" in await world.refusal(world.click(world.bob, board, "b2"))
    assert moves(board) == ["a1=1"] and await picture(board)


async def test_old_buttons_work_after_a_restart(world):
    offer = await world.slash(world.carol, "nim challenge", opponent=world.bob)
    board = await world.start()
    await world.play(board, "a1=1", "b1=2")
    await world.click(world.alice, board, "c3")
    three = enabled(board)["3"]
    await world.restart(minutes=1)
    await internals.tap_any_id(world.alice, board, three)
    assert moves(board) == ["a1=1", "b1=2", "c3=3"]
    assert "to move" in text(await world.click(world.bob, offer, "Accept"))


async def test_the_computer_moves_after_a_restart_on_its_turn(world, monkeypatch, no_logged_errors):
    board = await world.slash(world.alice, "ntt ai", difficulty="hard")
    with monkeypatch.context() as patch:
        patch.delattr(type(world.solvers.solver((await world.stored(board)).rules)), "choose")
        await world.click(world.alice, board, "b1", 1)
    assert "is thinking" in text(board)
    assert set(enabled(board)) == {"Refresh", "Undo", "Resign", "Rules"}
    assert all(f"atch {match_id(board)}" in line for line in no_logged_errors) and no_logged_errors
    no_logged_errors.clear()
    await world.restart(seconds=COMPUTER_PATIENCE.total_seconds())
    assert len(moves(board)) == 2 and "**Alice** (Odd) to move" in text(board)


@pytest.mark.parametrize("typed", [False, True])
async def test_a_slow_computer_shows_the_players_move_first(world, monkeypatch, typed):
    async def not_ready(app, match):
        return match

    monkeypatch.setattr(changing, "_with_quick_answer", not_ready)
    board = await world.slash(world.alice, "ntt ai", difficulty="hard")
    if typed:
        board = await world.type_move(board, "b1=1")
    else:
        await world.play(board, "b1=1")
    sent = [str(request.json) for request in world.env.http_requests]
    assert sum("is thinking" in body for body in sent) == 1
    assert len(moves(board)) == 2 and await picture(board)


async def test_a_failing_handler_apologises_and_the_match_can_still_end(
    world, monkeypatch, no_logged_errors
):
    board = await world.start()
    monkeypatch.delattr(MatchService, "play")
    apology = await world.click(world.alice, board, "a1", 1)
    assert apology.ephemeral and "went wrong on my side" in apology.content
    assert f"match {match_id(board)}" in no_logged_errors.pop()
    await world.resign(world.alice, board)
    assert "resigned" in text(board)


async def test_a_deleted_board_and_then_channel_are_no_loss(world):
    doomed = world.guild.create_text_channel("doomed")
    first = await world.start()
    await world.play(first, "a1=1")
    internals.delete_message(world.env, first)
    second = await world.slash(world.bob, "ntt board", channel=doomed)
    await world.play(second, "b1=2")
    internals.delete_channel(world.env, doomed)
    await world.wait(hours=2)
    third = await world.slash(world.alice, "ntt board")
    await world.play(third, "c3=3")
    assert moves(third) == ["a1=1", "b1=2", "c3=3"]


async def test_a_resignation_is_shown_even_when_the_board_is_gone(world):
    internals.delete_message(world.env, await world.start())
    shown = await world.click(world.bob, await world.slash(world.bob, "ntt resign"), "Resign")
    assert "Bob resigned" in text(shown) and not shown.ephemeral


async def test_a_forged_control_gets_a_private_answer_and_changes_nothing(world):
    board = await world.start()
    await world.play(board, "a1=1")
    match, rng = await world.stored(board), Random(4)
    before = match, board.components
    arguments = ["", "b2=4", "yes", "1", "9" * 30, "move b2=4", "ntt daily x", "hard 0 x ntt:99"]
    forged = ["", "n1", "n2|move|1|0|0|b2=4", "n1|fly|1|0|0|", "n1|move|" + "9" * 40 + "|0|0|b2=4"]
    # A verb that names no match needs a stamp from nobody, and acts only for whoever taps.
    harmless = {
        KitVerb.CANCEL,
        HomeVerb.PLAY_NOW,
        PrivacyVerb.YOUR_DATA,
        PrivacyVerb.EXPORT,
        PrivacyVerb.ERASE,
        MatchVerb.CHOOSE,
        RatingVerb.REVIEW_CHOSEN,
    }
    for verb in sorted(set(VERBS.values()) - harmless):
        genuine = Control.on(match, verb, rng.choice(arguments))
        forged.append(str(rng.choice([genuine._replace(stamp=1), genuine._replace(match_id=99)])))
    for custom_id in forged:
        reply = answer(await internals.tap_any_id(world.bob, board, custom_id))
        assert reply.ephemeral and not reply.embeds, custom_id
    assert (await world.stored(board), board.components) == before


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.text()
    | st.tuples(
        st.sampled_from([*VERBS, "x"]),
        *[st.integers(-1, 2**70) | st.integers(0, 9)] * 3,
        st.text(max_size=9),
    ).map(lambda parts: "|".join(map(str, ["n1", *parts])))
)
def test_any_custom_id_is_a_control_or_a_named_error(custom_id):
    with suppress(UnknownControl):
        control = Control.read(custom_id)
        assert Control.read(str(control)) == control and control.match_id < 2**63


def test_posted_buttons_keep_their_meaning():
    assert Control.read("n1|move|12|34567890|3|b1=1") == Control(
        KitVerb.MOVE, "b1=1", 12, 34567890, 3
    )
    released = """accept decline withdraw pick move ask typed hint undo answer-undo resign refresh
    rematch review share-puzzle confirm-resign cancel choose level review-page review-chosen retry
    share-replay puzzle leaderboard history export erase confirm-erase confirm-season"""
    assert set(released.split()) <= set(ROUTES) == set(VERBS.values())


async def test_a_private_message_leaves_no_task_behind(world):
    board = await world.start()
    await world.click(world.alice, board, "Rules")
    before = len(asyncio.all_tasks())
    for _ in range(3):
        await world.click(world.alice, board, "Rules")
    assert len(asyncio.all_tasks()) <= before
