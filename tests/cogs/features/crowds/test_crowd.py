import json
from datetime import timedelta

import pytest

from bot.features.crowds.rules import VoteTime
from tests.process.store import sql
from tests.simulated import field, internals, labels, match_id, moves, picture, text
from tests.simulated.crowd import ONE_PILE, best_move, start_crowd, vote, vote_to_the_end
from tests.simulated.messages import enabled


@pytest.fixture(autouse=True)
def no_pause_between_edits(monkeypatch):
    """The world's clock stands still between taps, so a second vote would never be shown."""
    monkeypatch.setattr("cogs.delivery.pacer.GATHERED_FOR", timedelta())


async def rows(world, table):
    return await sql(world.settings.database.url, f"SELECT * FROM {table}")


async def erase(world, member):
    await world.click(member, await world.slash(member, "ntt privacy"), "Erase", "Erase everything")


class TestOnBothDatabases:
    @pytest.fixture
    def world_url(self, database_url):
        return database_url

    async def test_each_person_has_one_vote_and_the_most_popular_move_is_played(self, world):
        board = await start_crowd(world)
        assert labels(board) == ["Vote", "Rules", "End"] and field(board, "Votes") == "None yet"
        assert f"The vote ends <t:{int(world.clock().timestamp()) + 60}:R>" in text(board)
        keypad = await vote(world, board, world.alice, "a:3")
        assert keypad.ephemeral and "Your vote is `a:3`" in keypad.content
        await world.click(world.alice, keypad, 1, 1)
        await vote(world, board, world.bob, "a:2")
        await vote(world, board, world.carol, "a:1")
        await world.wait(seconds=58)
        assert field(board, "Votes") == "`a:1` 2 votes\n`a:2` 1 vote" and moves(board) == []

        await world.wait(seconds=3)
        assert moves(board)[0] == "a:1" and len(moves(board)) == 2
        assert "The crowd chose `a:1`, with 2 of 3 votes." in text(board)
        assert field(board, "Votes") == "None yet" and world.pings() == []

    async def test_with_no_votes_it_waits_and_the_time_runs_from_the_first(self, world):
        board = await start_crowd(world)
        early = await world.click(world.alice, board, "Vote")
        await world.wait(seconds=61)
        assert "The vote ends 1 minute after the first vote." in text(board)
        await world.wait(days=6)
        await world.restart(seconds=1)
        await world.click(world.alice, early, 2)
        await world.wait(seconds=50)
        await vote(world, board, world.bob, "a:2")
        assert moves(board) == [] and "The vote ends <t:" in text(board)
        await world.wait(seconds=11)
        assert moves(board)[0] == "a:2"

        await world.wait(seconds=61)
        await world.wait(days=7, seconds=1)
        assert "closed, after a week without a move" in text(board)
        assert labels(board) == ["Review", "More to play"]

    async def test_an_outage_keeps_the_votes_and_gives_the_time_back(self, world):
        board = await start_crowd(world)
        keypad = await vote(world, board, world.alice, "a:3")
        await world.wait(seconds=10)
        await world.restart(hours=5)
        await world.wait(seconds=1)
        assert moves(board) == [] and field(board, "Votes") == "`a:3` 1 vote"
        await world.click(world.alice, keypad, 2)
        await world.wait(seconds=90)
        assert moves(board)[0] == "a:2"

    async def test_the_review_names_the_best_voters_and_no_table_changes(self, world):
        board = await start_crowd(world, rules="game-1", piles="9", side="first")
        dave = world.add_member("Dave")
        for turn in range(3):
            best = best_move(world, await world.stored(board))
            await vote(world, board, world.carol, best)
            if turn == 0:
                await vote(world, board, world.bob, best)
                await vote(world, board, dave, "a:2")
                await vote(world, board, world.alice, "a:3")
            elif turn == 1:
                await vote(world, board, world.alice, best)
            await world.wait(seconds=61)
        assert "**The crowd** wins!" in text(board) and "Unrated" in text(board)
        named = [
            "**Carol**: a best move in 3 of 3 votes",
            "**Bob**: a best move in 1 of 1 vote",
            "**Alice**: a best move in 1 of 2 votes",
        ]
        review = await world.click(world.bob, board, "Review")
        assert field(review, "Best voters").splitlines() == named
        own = field(await world.click(dave, board, "Review"), "Best voters")
        assert own.splitlines() == [*named, "**Dave**: a best move in 0 of 1 vote"]
        assert await rows(world, "standings") == []
        assert "Crowd" in text(await world.click(world.bob, review, "Share"))
        assert "Bob" in text(await world.click(world.bob, review, "Try again from here"))

        await erase(world, world.carol)
        review = await world.click(world.bob, board, "Review")
        assert field(review, "Best voters").splitlines() == named[1:]

    async def test_votes_are_exported_erased_and_purged(self, world):
        board = await start_crowd(world)
        await vote(world, board, world.bob, "a:2")
        page = await world.slash(world.bob, "ntt privacy")
        export = await world.click(world.bob, page, "Export")
        document = json.loads(await export.attachments[0].read())
        (cast,), (started,) = document["crowd_votes"], document["crowd_matches_started"]
        assert (cast["move"], cast["name"], started["match_id"]) == ("a:2", "Bob", match_id(board))

        await erase(world, world.bob)
        assert await rows(world, "crowd_votes") == await rows(world, "crowd_starters") == []
        await world.wait(seconds=61)
        assert moves(board) == [] and "after the first vote" in text(board)

        await vote(world, await start_crowd(world), world.carol, "a:1")
        await world.wait(seconds=1)
        assert await rows(world, "crowd_votes") and await rows(world, "crowd_starters")
        internals.remove_bot(world.env, world.guild)
        await world.env.settle()
        await world.wait(days=31)
        assert await rows(world, "crowd_votes") == await rows(world, "crowd_starters") == []


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("ntt", {"start": "fresh"}),
        ("ntt", {"board": "2 1 ./. . ./. . 3"}),
        ("tactix", {"board": "3x3", "last": "loses"}),
        ("tactix", {"board": "3x3", "rules": "dice"}),
        ("nim", {"rules": "dice", "piles": "9", "difficulty": "medium"}),
        ("nim", {"piles": "1 2 4", "side": "second"}),
    ],
)
async def test_a_crowd_plays_every_game_to_a_review(world, game, options):
    board = await start_crowd(world, game, **options)
    match = await vote_to_the_end(world, board, world.carol)
    assert moves(board) == list(match.moves) and labels(board) == ["Review", "More to play"]
    turns = len(await rows(world, "crowd_votes"))
    best = field(await world.click(world.bob, board, "Review"), "Best voters")
    assert best.startswith(f"**Carol**: a best move in {turns} of {turns} vote")
    assert await rows(world, "standings") == []


async def test_crowd_has_the_options_of_ai_and_the_time_for_a_vote(world):
    for game in ("ntt", "tactix", "nim"):
        group = world.bot.tree.get_command(game)
        ai, crowd = (group.get_command(name).parameters for name in ("ai", "crowd"))
        assert [option.name for option in crowd] == [*(option.name for option in ai), "vote"]
        times = [choice.value for choice in crowd[-1].choices]
        assert times == ["15 seconds", "1 minute", "1 hour", "1 day"]


@pytest.mark.parametrize("time", list(VoteTime))
async def test_the_move_is_played_when_the_chosen_time_is_up(world, time):
    board = await start_crowd(world, vote=time.value)
    await vote(world, board, world.alice, "a:1")
    await world.wait(seconds=time.length.total_seconds() - 1)
    assert moves(board) == []
    await world.wait(seconds=2)
    assert len(moves(board)) == 2


async def test_a_tie_is_drawn_by_lot_and_the_board_says_so(world):
    board = await start_crowd(world)
    await vote(world, board, world.alice, "a:1")
    await vote(world, board, world.bob, "a:3")
    await world.wait(seconds=61)
    assert moves(board)[0] in ("a:1", "a:3")
    assert f"`{moves(board)[0]}` was picked at random" in text(board)


async def test_a_half_made_move_is_named_and_marked_for_its_voter_alone(world):
    board = await start_crowd(world, "ntt")
    shown = text(board), enabled(board)
    keypad, other = [await world.click(who, board, "Vote") for who in (world.alice, world.bob)]
    await world.click(world.alice, keypad, "b2")
    assert "**b2** is chosen. Now tap a number." in text(keypad) and "chosen" not in text(other)
    assert (await picture(keypad)).tobytes() != (await picture(other)).tobytes()
    assert (text(board), enabled(board)) == shown and await rows(world, "crowd_votes") == []
    assert "chosen" not in text(await world.click(world.alice, keypad, "Back"))
    assert "one vote" in field(await world.click(world.alice, keypad, "Rules"), "Voting")


async def test_a_stale_keypad_casts_no_vote_and_is_brought_up_to_date(world):
    board = await start_crowd(world)
    voted = await vote(world, board, world.alice, "a:1")
    idle, last = [await world.click(who, board, "Vote") for who in (world.bob, world.carol)]
    await world.wait(seconds=61)
    await world.click(world.alice, voted, 1)
    assert "did not count" in voted.content and moves(voted) == moves(board)
    assert len(await rows(world, "crowd_votes")) == 1
    assert "Your vote is `a:2`" in (await world.click(world.alice, voted, 2)).content
    assert "moved on" in (await world.click(world.bob, idle, "Refresh")).content

    await world.slash(world.alice, "ntt-admin end", match=match_id(board))
    await world.click(world.carol, last, 1)
    assert "A moderator ended" in text(last) and labels(last) == ["Review", "More to play"]


async def test_a_count_without_a_button_is_typed_into_a_form(world):
    board = await start_crowd(world, rules="game-3", piles="55", side="first")
    alice, keypad = world.alice, await world.click(world.alice, board, "Vote")
    await alice.submit_modal(await alice.click(keypad, label="More…"), {"count": " 30"})
    assert "Your vote is `a:30`" in keypad.content
    refused = await alice.submit_modal(await alice.click(keypad, label="More…"), {"count": "55"})
    assert "54" in refused.response.content
    late = await alice.click(keypad, label="More…")
    await world.wait(seconds=61)
    await alice.submit_modal(late, {"count": "3"})
    assert "did not count" in keypad.content and moves(board)[0] == "a:30"


async def test_the_move_command_votes_unless_one_has_a_match_of_ones_own(world):
    board = await start_crowd(world, "tactix", side="first")
    await vote(world, board, world.carol, "a1-b1")
    typed = await world.slash(world.bob, "tactix move", chips="B1 - A1")
    assert typed.ephemeral and "Your vote is `a1-b1`" in typed.content
    await world.refusal(world.slash(world.bob, "tactix move", chips="a1-d1"))
    await world.slash(world.alice, "tactix ai", difficulty="easy", side="first")
    assert moves(await world.slash(world.alice, "tactix move", chips="c3"))[0] == "c3"
    await world.slash(world.alice, "tactix move", chips="d4", match=match_id(board))
    await world.wait(seconds=1)
    assert field(board, "Votes") == "`a1-b1` 2 votes\n`d4` 1 vote"
    hint = world.slash(world.bob, "tactix hint", match=match_id(board))
    assert "not playing" in await world.refusal(hint)


async def test_the_board_names_five_moves_and_counts_the_rest(world):
    board = await start_crowd(world, piles="8", side="first")
    for take in range(1, 8):
        await world.slash(world.add_member(f"Voter {take}"), "nim move", pile="a", take=take)
    await world.wait(seconds=1)
    await world.wait(seconds=5)
    assert field(board, "Votes").splitlines()[4:] == ["`a:5` 1 vote", "2 votes for other moves"]


async def test_anyone_brings_the_board_back_but_not_into_another_channel(world):
    old = await start_crowd(world)
    keypad = await vote(world, old, world.alice, "a:2")
    board = await world.slash(world.carol, "nim board")
    assert not board.ephemeral and field(board, "Votes") == "`a:2` 1 vote"
    assert "has moved" in text(old)

    other = world.guild.create_text_channel("other")
    copy = await world.slash(world.bob, "nim board", channel=other, match=match_id(board))
    assert copy.ephemeral and labels(copy) == ["Rules"]
    move = world.slash(
        world.bob, "nim move", channel=other, pile="a", take=1, match=match_id(board)
    )
    assert "another channel" in await world.refusal(move)

    internals.delete_message(world.env, board)
    await world.click(world.alice, keypad, 3)
    await world.wait(seconds=61)
    await world.slash(world.carol, "nim ai", difficulty="easy", **ONE_PILE)
    which = await world.slash(world.carol, "nim board")
    (crowds,) = [label for label in labels(which) if "Crowd" in label]
    assert moves(await world.click(world.carol, which, crowds))[0] == "a:3"


async def test_only_its_starter_or_a_moderator_ends_it(world):
    board = await start_crowd(world)
    assert "Only whoever started" in await world.refusal(world.click(world.carol, board, "End"))
    assert "Only whoever started" in await world.refusal(world.slash(world.carol, "nim resign"))
    await world.click(world.bob, await world.click(world.bob, board, "End"), "Keep playing")
    again = await world.slash(world.bob, "nim resign")
    await world.click(world.bob, await world.click(world.bob, board, "End"), "End")
    assert "Whoever started the match ended it." in text(board)
    assert labels(board) == [
        "Review",
        "More to play",
    ]
    assert "over already" in await world.refusal(world.click(world.bob, again, "End"))
    review = await world.click(world.bob, board, "Review")
    assert field(review, "Best voters") == "No vote was for a proved best move."

    board = await start_crowd(world)
    await world.click(world.alice, await world.click(world.alice, board, "End"), "End")
    assert "A moderator ended the match" in text(board)


async def test_a_channel_holds_three_crowd_matches_each_with_its_own_votes(world):
    boards = [await start_crowd(world) for _ in range(3)]
    full = await world.refusal(start_crowd(world, "ntt", by=world.carol))
    assert "3 crowd matches" in full and f"/nim board match:{match_id(boards[0])}" in full
    assert labels(await start_crowd(world, channel=world.guild.create_text_channel("other")))
    for take, board in enumerate(boards, 1):
        await vote(world, board, world.alice, f"a:{take}")
    await world.wait(seconds=1)
    assert [field(board, "Votes") for board in boards] == [f"`a:{n}` 1 vote" for n in (1, 2, 3)]
    await world.click(world.bob, await world.click(world.bob, boards[0], "End"), "End")
    assert "Vote" in labels(await start_crowd(world, "ntt"))


async def test_it_is_refused_where_the_bot_could_not_update_the_board(world):
    hidden = world.restricted_channel(view_channel=False)
    assert "View Channel" in await world.refusal(start_crowd(world, channel=hidden))
    direct = await world.bob.user.slash("nim crowd", difficulty="easy")
    assert "needs a server" in direct.response.content
    assert await rows(world, "matches") == []


async def test_a_request_between_the_deadline_and_the_sweep_does_not_close_the_match(world):
    board = await start_crowd(world, vote="15 seconds")
    await vote(world, board, world.bob, "a:1")
    await world.wait(seconds=14)
    world.clock.advance(seconds=2)
    undo = enabled(board)["Vote"].replace("|vote|", "|undo|")
    assert "not playing" in (await internals.tap_any_id(world.bob, board, undo)).response.content
    await world.wait(seconds=1)
    assert moves(board)[0] == "a:1" and "Vote" in labels(board)


async def test_a_banned_member_neither_starts_a_crowd_nor_votes(world):
    board = await start_crowd(world)
    question = await world.slash(world.alice, "ntt-admin ban", player=world.carol)
    await world.click(world.alice, question, "Ban")
    assert "banned" in await world.refusal(start_crowd(world, by=world.carol))
    assert "banned" in await world.refusal(vote(world, board, world.carol, "a:1"))
    assert await rows(world, "crowd_votes") == []


async def test_a_vote_is_no_way_to_ask_hard_about_ones_rated_match(world):
    await world.play(await world.start("nim"), "a:1", "b:1", "c:1")
    board = await start_crowd(world, by=world.carol, piles="2 4 7", side="first")
    assert "rated match" in await world.refusal(vote(world, board, world.bob, "c:1"))
    assert "Your vote is" in (await vote(world, board, world.carol, "c:1")).content


async def test_a_finished_crowd_match_is_in_the_servers_export_and_can_be_voided(world):
    board = await start_crowd(world, rules="game-1", piles="3", side="first")
    await vote_to_the_end(world, board, world.carol)
    export = await world.slash(world.alice, "ntt-admin export")
    assert any([b'"first": {"crowd": true}' in await a.read() for a in export.attachments])
    question = await world.slash(world.alice, "ntt-admin void", match=match_id(board))
    await world.click(world.alice, question, "Void")
    await world.wait(seconds=1)
    assert "voided the result" in text(board) and labels(board) == ["Review", "More to play"]
