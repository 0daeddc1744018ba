import json

import pytest

from bot.features.lessons.courses.catalogue import COURSES, LESSONS, Place
from bot.features.lessons.courses.tutor import judge, task
from bot.features.lessons.service import LessonService
from bot.text import ENGLISH
from tests.simulated.learner import answer, pass_lesson, place_of, right_move, wrong_move
from tests.simulated.messages import enabled, labels, moves, picture, text


@pytest.mark.settings(limits={"commands_per_minute": 1000})
@pytest.mark.parametrize("game", COURSES)
async def test_every_lesson_is_walked_with_a_wrong_and_a_right_answer_a_step(world, game):
    page = await world.slash(world.alice, f"{game} learn")
    assert page.ephemeral
    for lesson in COURSES[game].lessons:
        for number in range(lesson.length):
            place = place_of(page)
            assert (place.lesson, place.number) == (lesson, number)
            assert ENGLISH(task(world.solvers, place).words) in text(page)
            wrong = wrong_move(world, page)
            await answer(world, page, wrong)
            assert "❌" in text(page)
            assert ENGLISH(judge(world.solvers, place, wrong).words) in text(page)
            await world.click(world.alice, page, "Try again" if place.step else "Try another")
            assert place_of(page).number == number
            assert (place_of(page) == place) is bool(place.step)

            await answer(world, page, right_move(world, page))
            assert "✅" in text(page)
            await world.click(world.alice, page, "Next")
        assert "You have passed" in text(page) and ENGLISH(lesson.idea) in text(page)
        if lesson is not COURSES[game].lessons[-1]:
            await world.click(world.alice, page, "Next lesson")
    assert "That is the whole course" in text(page) and labels(page) == ["Lessons"]
    assert text(await world.slash(world.alice, f"{game} learn")).count("✅") == len(
        COURSES[game].lessons
    )


async def test_a_half_made_move_is_named_and_marked_and_can_be_let_go(world):
    page = await world.slash(world.alice, "nim learn")
    before = (await picture(page)).tobytes()
    await world.click(world.alice, page, "b")
    assert "Pile **b** is chosen" in text(page) and (await picture(page)).tobytes() != before
    await world.click(world.alice, page, "Back")
    assert "is chosen" not in text(page) and (await picture(page)).tobytes() == before


async def test_a_hint_gives_a_steps_move_but_only_the_idea_of_an_exercise(world):
    page = await world.slash(world.alice, "nim learn")
    assert "Take 3 from pile b" in text(await world.click(world.alice, page, "Hint"))
    while place_of(page).step:
        await answer(world, page, right_move(world, page))
        await world.click(world.alice, page, "Next")
    await world.click(world.alice, page, "Hint")
    assert ENGLISH(LESSONS["equal"].idea) in text(page) and "Take " not in text(page)
    await answer(world, page, right_move(world, page))
    assert "Right!" in text(page) and "```" not in text(page)


async def test_learn_resumes_after_a_restart_in_another_server_and_only_for_that_person(world):
    page = await world.slash(world.alice, "nim learn", lesson="fours")
    await answer(world, page, right_move(world, page))
    await world.restart(days=3)
    other = world.env.create_guild()
    channel, alice = other.create_text_channel("maths"), other.add_member(world.alice.user)
    await world.env.settle()
    resumed = await world.slash(alice, "nim learn", channel=channel)
    assert "2. Multiples of four" in text(resumed) and "Step 2 of" in text(resumed)
    assert "1. Equal piles" in text(await world.slash(world.bob, "nim learn"))
    assert "Step 2 of" in text(await world.click(world.alice, page, "Next"))


async def test_the_course_shows_what_is_passed_and_a_pass_survives_another_go(world):
    page = await world.slash(world.alice, "nim learn")
    await pass_lesson(world, page)
    assert "2. Multiples of four" in text(await world.slash(world.alice, "nim learn"))
    await world.click(world.alice, page, "Lessons")
    assert "✅ 1. Equal piles\n▶️ 2. Multiples of four\n⬜ 3." in text(page)
    assert "Step 1 of" in text(await world.click(world.alice, page, 1))
    assert "✅ 1. Equal piles" in text(await world.click(world.alice, page, "Lessons"))


async def test_help_and_rules_lead_to_the_course(world):
    board = await world.start("nim")
    helped = await world.slash(world.carol, "nim help")
    for message in (helped, await world.click(world.carol, board, "Rules")):
        page = await world.click(world.carol, message, "Learn to win")
        assert page.ephemeral and "1. Equal piles" in text(page)


async def test_a_typed_move_and_a_hint_reach_the_lesson_in_private(world):
    await world.slash(world.alice, "nim learn")
    offered = await world.alice.autocomplete(world.channel, "nim move", "pile", "")
    assert [choice["value"] for choice in offered] == ["a", "b"]
    assert "Take 3 from pile b" in text(await world.slash(world.alice, "nim hint"))
    assert "2" in await world.refusal(world.slash(world.alice, "nim move", pile="a", take=4))
    page = await world.slash(world.alice, "nim move", pile="b", take=3)
    assert page.ephemeral and "✅" in text(page)


async def test_a_typed_move_goes_to_the_lesson_until_the_match_is_chosen(world):
    board = await world.start("nim", first=world.bob, second=world.alice)
    await world.slash(world.alice, "nim learn")
    await world.play(board, "c:1")
    assert "✅" in text(await world.slash(world.alice, "nim move", pile="b", take=3))
    assert (await world.stored(board)).moves == ("c:1",)

    question = await world.slash(world.alice, "nim move", pile="c", take=1)
    assert "Lesson 1" in question.content and labels(question) == ["#1 Bob vs Alice"]
    board = await world.click(world.alice, question, "#1 Bob vs Alice")
    await world.play(board, "a:1")
    assert moves(await world.slash(world.alice, "nim move", pile="b", take=1))[-1] == "b:1"


async def test_a_match_against_the_computer_that_is_newer_than_the_lesson_takes_the_move(world):
    await world.slash(world.alice, "nim learn")
    await world.slash(world.alice, "nim ai", difficulty="easy", side="first")
    assert moves(await world.slash(world.alice, "nim move", pile="b", take=3))[0] == "b:3"


async def test_the_opening_hint_quotes_its_lesson_and_leads_to_it(world):
    board = await world.start(rated=False)
    hint = await world.click(world.alice, board, "Hint")
    assert ENGLISH(LESSONS["opening"].idea) in text(hint)
    page = await world.click(world.alice, hint, "Open the lesson")
    assert page.ephemeral and place_of(page).lesson is LESSONS["opening"]


async def test_a_review_quotes_the_lesson_behind_the_better_move(world):
    board = await world.start("nim", piles="2 5")
    await world.play(board, "b:5", "a:2")
    review = await world.click(world.alice, board, "Review")
    for _ in ("the summary", "the mistake"):
        assert ENGLISH(LESSONS["equal"].idea) in text(review)
        assert "Open the lesson" in enabled(review)
        await world.click(world.alice, review, "Next")
    assert "Open the lesson" not in enabled(review)


async def test_progress_is_exported_and_erased(world):
    await pass_lesson(world, await world.slash(world.alice, "nim learn"))
    privacy = await world.slash(world.alice, "ntt privacy")
    (file,) = (await world.click(world.alice, privacy, "Export")).attachments
    (row,) = json.loads(await file.read())["lessons"]
    assert (row["lesson"], row["passed"]) == ("equal", True)
    await world.click(world.alice, privacy, "Erase", "Erase everything")
    assert "1. Equal piles" in text(await world.slash(world.alice, "nim learn"))


async def test_the_last_step_on_binary_columns_shows_them(world):
    page = await world.slash(world.alice, "nim learn", lesson="columns")
    shown = []
    while place_of(page).step:
        assert "You are First" in text(page)
        await answer(world, page, right_move(world, page))
        shown.append("4  2  1" in text(page))
        await world.click(world.alice, page, "Next")
    assert shown == [False, False, True]


async def test_a_count_with_no_button_is_typed_into_a_form(world):
    places = (Place(LESSONS["fibonacci"], 3, seed) for seed in range(50))
    place = next(
        p
        for p in places
        if task(world.solvers, p).rules.piles[0] > 25 and not task(world.solvers, p).moves
    )
    await world.services[LessonService].open(world.caller(world.alice), place)
    page = await world.slash(world.alice, "nim learn")
    await answer(world, page, "a:25")
    assert "You took 25 from pile a" in text(page)


async def test_a_hint_with_dice_quotes_no_lesson(world):
    board = await world.start("nim", rules="dice", piles="2 3", rated=False)
    assert "Lesson" not in text(await world.click(world.alice, board, "Hint"))
