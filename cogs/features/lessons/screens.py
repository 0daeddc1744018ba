"""A course, a lesson's tasks, and what is said of an answer."""

from dataclasses import replace

from bot.features.lessons.courses.catalogue import COURSES, Place, lesson_after
from bot.features.lessons.courses.tutor import Judgement, Task
from bot.features.lessons.lesson import Lesson
from bot.features.lessons.service import Course
from bot.games import GAMES
from bot.render.scene import Scene
from bot.text import Text, lines, msg
from cogs.features.lessons.verbs import LessonVerb
from cogs.kit.controls import Control, KitVerb
from cogs.kit.keypads import KEYPADS, keypad_rows
from cogs.kit.keypads.keypad import in_rows
from cogs.kit.markup import dotted, marked_up, strong
from cogs.kit.screen import Button, Card, Field, Figure, Screen, Style

_IDEA = msg("The idea")


def numbered_title(lesson: Lesson) -> Text:
    return marked_up(f"{_number(lesson)}. ", lesson.title)


def with_idea(screen: Screen, lesson: Lesson | None) -> Screen:
    """A hint or a page of a review, with the lesson behind the move that it recommends."""
    if lesson is None:
        return screen
    (card,) = screen.cards
    heading = msg("Lesson {number}: {title}", number=_number(lesson), title=lesson.title)
    card = replace(card, fields=[Field(heading, lesson.idea), *card.fields])
    button = Button(msg("Open the lesson"), Control(LessonVerb.LEARN, lesson.id))
    return replace(screen, cards=[card], rows=[*screen.rows, [button]])


def course_screen(course: Course) -> Screen:
    listed, buttons = [], []
    for lesson in COURSES[course.game].lessons:
        current = lesson is course.current
        mark = "✅" if lesson.id in course.passed else "▶️" if current else "⬜"
        listed.append(marked_up(mark, " ", numbered_title(lesson)))
        control = Control(LessonVerb.LESSON_CHOSEN, lesson.id)
        buttons.append(
            Button(str(_number(lesson)), control, Style.primary if current else Style.secondary)
        )
    advice: Text = msg("Tap a number to open that lesson.")
    if all(lesson.id in course.passed for lesson in COURSES[course.game].lessons):
        advice = _graduated(course.game)
    title = msg("Lessons: {game}", game=GAMES[course.game].title)
    card = Card(title, marked_up(lines(*listed), "\n\n", advice))
    return Screen(cards=[card], rows=list(in_rows(buttons, 4)))


def task_screen(place: Place, task: Task, picked: str = "", hinted: bool = False) -> Screen:
    """A hint marks a step's move. In an exercise it only recalls the idea."""
    keypad = KEYPADS[place.lesson.game]
    half = keypad.half_move(task.rules, task.position, picked) if picked else None
    marked = task.answer if hinted and place.step else None
    how: Text | None = None
    if half:
        how = half.next_step
    elif marked is not None:
        phrases = COURSES[place.lesson.game].phrases
        how = strong(phrases.advice(**phrases.gaps(marked)))
    elif hinted:
        how = marked_up("> ", place.lesson.idea)
    elif place.number == 0:
        how = keypad.how_to_tap(task.rules)
    scene = Scene(
        task.rules, task.position, task.moves, hint=marked, picked=half.marked if half else None
    )
    footer = dotted(task.heading, msg("You are {side}", side=task.rules.side(task.position.turn)))
    card = Card(numbered_title(place.lesson), lines(task.words, how), [], footer, Figure.of(scene))
    keys = keypad_rows(
        task.rules, task.position, picked if half else "", LessonVerb.LESSON_KEY, place
    )
    aids = [
        Button(msg("Hint"), Control(LessonVerb.LESSON_HINT, str(place)), enabled=not hinted),
        _course_button(place.lesson),
    ]
    if half:
        aids.insert(1, Button(msg("Back"), Control(LessonVerb.LESSON, str(place))))
    return Screen(cards=[card], rows=[*keys, aids])


def judgement_screen(place: Place, judged: Judgement) -> Screen:
    lesson, phrases = place.lesson, COURSES[place.lesson.game].phrases
    played = phrases.played(**phrases.gaps(judged.moves[-1 if judged.reply is None else -2]))
    said = lines(marked_up("✅ " if judged.right else "❌ ", strong(played)), judged.words)
    if judged.working:
        said = lines(said, "```", judged.working, "```")
    figure = Figure.of(Scene(judged.rules, judged.position, judged.moves))
    card = Card(numbered_title(lesson), said, figure=figure)
    if judged.next is None:
        onward = Button(msg("Next"), Control(LessonVerb.LESSON_PASSED, lesson.id), Style.primary)
    else:
        again = msg("Try again") if place.step else msg("Try another")
        control = Control(LessonVerb.LESSON, str(judged.next))
        onward = Button(msg("Next") if judged.right else again, control, Style.primary)
    return Screen(cards=[card], rows=[[onward, _course_button(lesson)]])


def passed_screen(lesson: Lesson, course: Course) -> Screen:
    total = len(COURSES[lesson.game].lessons)
    card = Card(
        numbered_title(lesson),
        lines(
            strong(msg("You have passed this lesson!")),
            _graduated(lesson.game) if len(course.passed) >= total else None,
        ),
        [Field(_IDEA, lesson.idea)],
        dotted(
            GAMES[lesson.game].title,
            msg("Lessons passed: {passed} of {total}", passed=len(course.passed), total=total),
        ),
    )
    row = [_course_button(lesson)]
    if following := lesson_after(lesson) or course.current:
        control = Control(LessonVerb.LESSON_CHOSEN, following.id)
        row.insert(0, Button(msg("Next lesson"), control, Style.primary))
    return Screen(cards=[card], rows=[row])


def lesson_choice(place: Place, move: str) -> Button:
    """Among the answers to "which one do you mean?". With no move, it is for a hint."""
    label = msg("Lesson {number}: {title}", number=_number(place.lesson), title=place.lesson.title)
    if move:
        return Button(label, Control(LessonVerb.LESSON_KEY, f"{place} {KitVerb.MOVE} {move}"))
    return Button(label, Control(LessonVerb.LESSON_HINT, str(place)))


def _graduated(game: str) -> Text:
    return msg("That is the whole course. Now try it out with `/{game} ai`.", game=game)


def _course_button(lesson: Lesson) -> Button:
    return Button(msg("Lessons"), Control(LessonVerb.COURSE, lesson.game))


def _number(lesson: Lesson) -> int:
    return COURSES[lesson.game].lessons.index(lesson) + 1
