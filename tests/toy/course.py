"""Nibble's one lesson."""

from bot.features.lessons.courses.study import Setup
from bot.features.lessons.courses.syllabus import Syllabus
from bot.features.lessons.lesson import Exercises, Lesson, Step
from bot.text import msg
from tests.toy.rules import random_row


def fours(study, move):
    return len(study.after(move).digits) % 4 == 0


_ASKED = msg("Leave a multiple of four digits.")
_LESSON = Lesson(
    id="nibbles",
    title=msg("Fours"),
    idea=msg("Their bite and yours can always make four."),
    explains=(fours,),
    steps=(Step(words=_ASKED, variant="toy:12345", answers="1", found=msg("Yum.")),),
    exercises=Exercises(
        words=_ASKED, source=lambda rng: Setup(random_row(rng, range(5, 12))), find=(fours,)
    ),
)
COURSE = Syllabus(
    lessons=(_LESSON,),
    plainest_first=(_LESSON,),
    how_lost=lambda study, move, end: None,
)
