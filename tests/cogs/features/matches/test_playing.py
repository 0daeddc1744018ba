"""Numerical Tic-Tac-Toe through the real cog."""

import pytest

from bot.games.ntt import NttRules, lines
from bot.games.outcome import Reason
from bot.games.rules import Seat
from bot.render.theme import DEFAULT_THEME
from tests.simulated import enabled, field, labels, match_id, moves, picture, text
from tests.simulated.world import answer

ODD_WINS = ("a1=1", "a2=2", "b1=5", "b2=4", "c1=9")
DRAW = ("a1=1", "b1=2", "c1=3", "a2=4", "b2=5", "c2=8", "a3=9", "b3=6", "c3=7")


async def test_two_friends_play_a_match_by_buttons(world):
    board = await world.slash(world.alice, "ntt challenge", opponent=world.bob, side="odd")
    assert world.pings() == [world.bob.id]
    assert labels(board) == ["Accept", "Decline", "Withdraw"]
    await world.click(world.bob, board, "Accept")
    assert "**Alice** (Odd) to move" in text(board)
    assert board.embeds[0].colour.value == DEFAULT_THEME.accent

    await world.play(board, *ODD_WINS[:2])
    assert labels(board)[9:] == ["3", "5", "7", "9", "Rules", "Resign"]
    await world.play(board, *ODD_WINS[2:])

    assert moves(board) == list(ODD_WINS)
    assert "**Alice** (Odd) wins!" in text(board)
    assert labels(board) == ["Rematch", "Fair rematch", "Review", "More to play"]
    assert (await picture(board)).format == "PNG"
    assert len(world.history()) == 1


async def test_a_number_may_be_tapped_before_its_cell(world):
    board = await world.start()
    await world.click(world.alice, board, 7, "c3")
    assert moves(board) == ["c3=7"]


async def test_half_a_move_can_be_changed(world):
    board = await world.start()
    await world.click(world.alice, board, "a1", "b2", "b2", 3)
    assert moves(board) == []
    await world.click(world.alice, board, "c1")
    assert moves(board) == ["c1=3"]


async def test_a_full_board_without_a_line_is_a_draw(world):
    board = await world.start()
    await world.play(board, *DRAW)
    assert "The match is a draw." in text(board)


async def test_a_win_on_the_last_cell_is_no_draw(world):
    board = await world.start()
    await world.play(board, "a2=5", "a1=2", "c2=1", "c3=6", "b3=3", "c1=4", "a3=7", "b1=8", "b2=9")
    assert "**Alice** (Odd) wins!" in text(board)


@pytest.mark.parametrize("line", lines(3))
async def test_each_line_wins_for_whoever_completes_it(world, line):
    cells = [str(NttRules().cell(index)) for index in line]
    board = await world.start()
    await world.play(board, f"{cells[0]}=9", f"{cells[1]}=2")
    spare = next(c for c in ("a1", "b1", "c1", "a2", "c2", "b3") if c not in cells)
    await world.play(board, f"{spare}=1", f"{cells[2]}=4")
    assert "**Bob** (Even) wins!" in text(board)
    assert "15" in board.attachments[0].description


async def test_a_move_by_command_posts_a_new_board_and_retires_the_old(world):
    old = await world.start()
    new = await world.slash(world.alice, "ntt move", cell="Top Middle", number=1)
    assert moves(new) == ["b1=1"] and not new.ephemeral
    assert (old.components, old.attachments, old.embeds) == ([], [], [])
    assert str(new.id) in old.content
    await world.play(new, "a1=2")


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
async def test_a_match_against_each_level(world, level, typed):
    board = await world.slash(world.alice, "ntt ai", difficulty=level)
    assert "**Alice** (Odd) to move" in text(board)
    board = await world.play_out(board, level="hard", typed=typed)
    assert "**Alice** (Odd) wins!" in text(board)
    assert f"Computer ({level.title()}, Even)" in text(board)


async def test_hard_as_odd_opens_at_once_and_wins(world):
    board = await world.slash(world.alice, "ntt ai", difficulty="hard", side="even")
    assert len(moves(board)) == 1
    await world.play_out(board, level="hard")
    assert "**The computer** wins!" in text(board)


async def test_the_computer_plays_in_direct_messages(world):
    user = world.alice.user
    board = answer(await user.slash("ntt ai", difficulty="easy"))
    await world.click(user, board, "b1", 1)
    assert len(moves(board)) == 2
    await picture(board)
    assert "only in a server" in answer(await user.slash("ntt open")).content
    assert "only in a server" in answer(await user.slash("ntt leaderboard")).content


async def test_on_4x4_a_cell_turns_the_other_rows_into_numbers(world):
    board = await world.start(size=4)
    await world.click(world.alice, board, "d4")
    assert list(enabled(board))[:9] == [*map(str, range(1, 16, 2)), "a3"]
    await world.click(world.alice, board, "Back")
    await world.play(board, "a1=15", "b1=16", "c1=1", "d1=2")
    assert "**Bob** (Even) wins!" in text(board)


@pytest.mark.parametrize(
    ("cell", "number", "says"),
    [
        ("a1", 3, "a1 is already filled; choose c1, a2"),
        ("c1", 1, "1 is already on the board; you still have 3, 5, 7 and 9"),
        ("c1", 4, "4 is not one of your numbers"),
        ("c1", 0, "from 1 to 9"),
        ("d1", 3, "off the board; cells run from a1 to c3"),
        ("top", 3, "a column letter and a row number"),
        ("x" * 5000, 3, "too long"),
    ],
)
async def test_a_wrong_move_gets_one_private_sentence(world, cell, number, says):
    board = await world.start()
    await world.play(board, "a1=1", "b1=2")
    before = await world.stored(board)
    assert says in await world.refusal(
        world.slash(world.alice, "ntt move", cell=cell, number=number)
    )
    assert await world.stored(board) == before


async def test_autocomplete_offers_only_what_is_legal(world):
    async def offered(member, option, typed=""):
        choices = await member.autocomplete(world.channel, "ntt move", option, typed)
        return [choice["value"] for choice in choices]

    assert await offered(world.alice, "cell") == []
    board = await world.start()
    await world.play(board, "a1=1", "b1=2")
    assert await offered(world.alice, "cell") == ["c1", "a2", "b2", "c2", "a3", "b3", "c3"]
    assert await offered(world.alice, "cell", "B") == ["b2", "b3"]
    assert await offered(world.alice, "cell", "centre") == ["b2"]
    assert await offered(world.alice, "number") == [3, 5, 7, 9]
    assert await offered(world.alice, "match") == [match_id(board)]
    assert await offered(world.bob, "number") == []


async def test_with_several_matches_the_obvious_one_is_picked(world):
    waiting = await world.start()
    await world.play(waiting, "a1=1")
    await world.start(second=world.carol)
    board = await world.slash(world.alice, "ntt move", cell="b2", number=5)
    assert moves(board) == ["b2=5"] and "Carol" in text(board)


async def test_with_no_obvious_match_it_asks_and_keeps_the_move(world):
    first, second = await world.start(), await world.start(second=world.carol)
    await world.resign(world.alice, await world.slash(world.alice, "ntt puzzle"))
    question = await world.slash(world.alice, "ntt move", cell="b2", number=5)
    assert question.ephemeral and moves(first) == moves(second) == []
    board = await world.click(world.alice, question, f"#{match_id(first)} Alice vs Bob")
    assert moves(board) == ["b2=5"] and not board.ephemeral and "Bob" in text(board)
    named = await world.slash(world.alice, "ntt move", cell="a1", number=3, match=match_id(second))
    assert moves(named) == ["a1=3"]


async def test_board_brings_a_match_back(world):
    assert "no match under way" in await world.refusal(world.slash(world.alice, "ntt board"))
    old = await world.start()
    await world.play(old, "a1=1")
    new = await world.slash(world.bob, "ntt board")
    assert moves(new) == ["a1=1"] and not old.components


async def test_resigning_asks_first(world):
    board = await world.start()
    await world.play(board, "a1=1", "b1=2")
    question = await world.slash(world.alice, "ntt resign")
    assert question.ephemeral and "rated loss" in question.content
    await world.click(world.alice, question, "Keep playing")
    assert not (await world.stored(board)).outcome

    await world.resign(world.bob, board)
    assert "**Alice** (Odd) wins: Bob resigned." in text(board)
    outcome = (await world.stored(board)).outcome
    assert (outcome.reason, outcome.winner) == (Reason.RESIGNED, Seat.FIRST)


async def test_a_rematch_swaps_sides_once_the_other_agrees(world):
    board = await world.start(clock="1 hour")
    await world.play(board, *ODD_WINS)
    offer = await world.click(world.alice, board, "Rematch")
    assert "plays Even and moves second" in text(offer)
    assert "already set up" in await world.refusal(world.click(world.alice, board, "Rematch"))
    assert "not playing" in await world.refusal(world.click(world.carol, board, "Rematch"))
    again = await world.click(world.bob, board, "Rematch")
    assert "**Bob** (Odd) to move" in text(again) and "Rated (side chosen) · 1 hour a move" in text(
        again
    )


async def test_a_rematch_against_the_computer_begins_at_once(world):
    board = await world.play_out(await world.slash(world.alice, "ntt ai", difficulty="medium"))
    again = await world.click(world.alice, board, "Rematch")
    assert "(Even) to move, against the computer (Medium)" in text(again) and len(moves(again)) == 1


@pytest.mark.parametrize(
    ("game", "inventor"), [("ntt", "Graham"), ("tactix", "Hein"), ("nim", "Bouton")]
)
async def test_help_teaches_with_a_picture_and_the_history(world, game, inventor):
    page = await world.slash(world.bob, f"{game} help")
    assert inventor in field(page, "History")
    await picture(page)


async def test_a_text_board_replaces_the_picture_where_files_are_not_allowed(world):
    channel = world.restricted_channel(attach_files=False)
    board = await world.slash(world.alice, "ntt ai", channel=channel, difficulty="easy")
    await world.click(world.alice, board, "b2", 5)
    assert not board.attachments and not board.embeds[0].image
    assert "5" in board.embeds[0].description.split("```")[1]


async def test_without_embeds_the_board_is_in_the_message_itself(world):
    channel = world.restricted_channel(embed_links=False)
    board = await world.slash(world.alice, "ntt ai", channel=channel, difficulty="easy")
    assert "to move" in board.content and "```" in board.content


async def test_the_question_warns_of_a_rated_loss_before_both_have_moved(world):
    board = await world.start()
    await world.play(board, "a1=1")
    assert "rated loss" in (await world.click(world.alice, board, "Resign")).content


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("\u3164", "?"),
        ("\u2800\u200d \uffa0\ufe0f", "?"),
        *[("Ann 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",) * 2],
        ("Ann\U000e0067", "Ann"),
    ],
)
async def test_a_name_is_never_blank_and_keeps_its_flag(world, name, shown):
    assert f"**{shown}** (Odd)" in text(await world.start(first=world.add_member(name)))
