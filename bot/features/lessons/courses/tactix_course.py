"""The TacTix course, all under game 1, where a move takes 1 to 3 chips."""

from bot.features.lessons.courses import tactix_patterns as patterns
from bot.features.lessons.courses.syllabus import Syllabus, lost_by_last_chip
from bot.features.lessons.courses.tactix_patterns import Mirrored, Scattered
from bot.features.lessons.lesson import Exercises, Lesson, Step
from bot.text import msg

_WINS = "tactix:game-1:wins"
_LOSES = "tactix:game-1:loses"

RUNS = Lesson(
    id="runs",
    title=msg("Runs and gaps"),
    idea=msg(
        "A move cannot cross a gap, so lone chips go one at a time. Leave an even number of "
        "lone chips and nothing else, and you take the last."
    ),
    explains=(patterns.even_lone_chips,),
    steps=(
        Step(
            words=msg(
                "A move takes a run: 1, 2 or 3 chips side by side in one row or column. Whoever "
                "takes the last chip wins. Win in one move."
            ),
            variant=f"{_WINS}:.../ooo/...",
            answers="a2-c2",
            found=msg("You took the last chip, so you win."),
        ),
        Step(
            words=msg(
                "A run cannot cross a gap, so a lone chip, with no chip beside it, must be taken "
                "by itself. Leave your opponent two lone chips."
            ),
            variant=f"{_WINS}:oo.o",
            answers="a1 b1",
            found=msg("They can take only one, and you take the last."),
        ),
        Step(
            words=msg(
                "Chips that touch only at a corner are lone too, as a run is never diagonal. "
                "Leave four lone chips."
            ),
            variant=f"{_WINS}:oo./o.o/.o.",
            answers="a1",
            found=msg("They, you, they, you: with an even number of lone chips, you go last."),
        ),
    ),
    exercises=Exercises(
        words=msg("Leave only lone chips, and an even number of them."),
        source=Scattered(_WINS, 3, 4, (4, 5, 6, 7)),
        find=(patterns.even_lone_chips,),
    ),
)

GREED = Lesson(
    id="greed",
    title=msg("Why greed fails"),
    idea=msg(
        "Taking the most chips is often a mistake, because only the last chip counts. Look at "
        "what you leave, not at what you take."
    ),
    explains=(patterns.beats_greed,),
    steps=(
        Step(
            words=msg(
                "A greedy player takes as many chips as they can. Here, if you take three, your "
                "opponent takes the last one. Find a better move."
            ),
            variant=f"{_WINS}:oooo",
            answers="b1-c1",
            found=msg("Taking from the middle made a gap, and left two lone chips."),
        ),
        Step(
            words=msg("Taking the whole top row loses here too. Which smaller move wins?"),
            variant=f"{_WINS}:ooo/o../..o/.o.",
            answers="a1-b1",
            found=msg("You left four lone chips. Greed would have left three, an odd number."),
        ),
    ),
    exercises=Exercises(
        words=msg("The longest run loses here. Find a move that wins."),
        source=Scattered(_WINS, 3, 4, (5, 6, 7)),
        find=(patterns.beats_greed, patterns.even_lone_chips),
    ),
)

MIRROR = Lesson(
    id="mirror",
    title=msg("Mirroring"),
    idea=msg(
        "Leave a board that looks the same upside down, with no run across its very centre. Then "
        "mirror each move: take the chips opposite it, and the last chip is yours."
    ),
    explains=(patterns.mirrors,),
    steps=(
        Step(
            words=msg(
                "Turn the board upside down in your head: top left becomes bottom right. To "
                "mirror a move, take the chips where it would land. Mirror your opponent's move."
            ),
            variant=f"{_WINS}:4x4",
            preset="a1-b1",
            answers="c4-d4",
            found=msg(
                "The board looks the same upside down again. Keep mirroring: you always have an "
                "answer, so you take the last chip."
            ),
        ),
        Step(
            words=msg(
                "A board with odd sides, such as 3×3, has one chip with no opposite. You go "
                "first: take that chip, so that you can mirror from then on."
            ),
            variant=f"{_WINS}:3x3",
            answers="b2",
            found=msg("With the centre gone, every run has an opposite run."),
        ),
        Step(
            words=msg("You took the centre, and your opponent took two chips. Mirror them."),
            variant=f"{_WINS}:3x3",
            preset="b2 a1-a2",
            answers="c2-c3",
            found=msg(
                "So on a square with even sides, go second and mirror. With odd sides, go "
                "first, take the centre, and then mirror."
            ),
        ),
    ),
    exercises=Exercises(
        words=msg("Leave a board that looks the same upside down, with no chip at its centre."),
        source=Mirrored((f"{_WINS}:4x4", f"{_WINS}:3x5")),
        find=(patterns.mirrors,),
        only_way=False,
    ),
)

TWINS = Lesson(
    id="twins",
    title=msg("Pairing groups"),
    idea=msg(
        "Leave every group of chips with a twin of the same shape. Whatever they take from one "
        "group, take the same from its twin, and the last chip is yours."
    ),
    explains=(patterns.twin_groups,),
    steps=(
        Step(
            words=msg(
                "Chips joined side by side form a group. Two groups of the same shape are twins, "
                "whichever way they point. Make these two groups twins."
            ),
            variant=f"{_WINS}:ooo./...o/...o",
            answers="a1 c1",
            found=msg("Now you can copy: whatever they do to one group, do to the other."),
        ),
        Step(
            words=msg("These groups were twins until your opponent took a chip. Copy that move."),
            variant=f"{_WINS}:oo.oo/o...o",
            preset="a2",
            answers="e2 d1",
            found=msg("Twins again. They can never take the last chip, as its twin is still left."),
        ),
        Step(
            words=msg("Here are three groups. Leave each group with a twin."),
            variant=f"{_WINS}:oo..o/o..oo/.oo..",
            answers="b3-c3",
            found=msg("You took the group that had no twin."),
        ),
    ),
    exercises=Exercises(
        words=msg("Leave every group with a twin. A lone chip needs a twin too."),
        source=Scattered(_WINS, 4, 5, (6, 7, 8, 9)),
        find=(patterns.twin_groups, patterns.leaves_a_group),
    ),
)

LAST_LOSES = Lesson(
    id="last-chip",
    title=msg("When the last chip loses"),
    idea=msg(
        "When the last chip loses, do not copy to the end. Leave an odd number of lone chips and "
        "nothing else, and they must take the last."
    ),
    explains=(patterns.odd_lone_chips,),
    steps=(
        Step(
            words=msg(
                "A new rule for this lesson: whoever takes the last chip loses. Make your "
                "opponent take it."
            ),
            variant=f"{_LOSES}:ooo",
            answers="a1-b1 b1-c1",
            found=msg("One chip is left, and they must take it."),
        ),
        Step(
            words=msg(
                "Your opponent took one chip from a twin. If you copy, two lone chips are left, "
                "and you get the last. Do better."
            ),
            variant=f"{_LOSES}:oo.oo",
            preset="a1",
            answers="d1-e1",
            found=msg("You stopped copying just in time."),
        ),
        Step(
            words=msg("The last chip still loses. Leave only lone chips, but how many?"),
            variant=f"{_LOSES}:ooo/.../o.o",
            answers="a1-b1 b1-c1",
            found=msg("Three: they, you, they. With an odd number, they take the last."),
        ),
    ),
    exercises=Exercises(
        words=msg("The last chip loses. Find a move that wins."),
        source=Scattered(_LOSES, 3, 4, (4, 5, 6, 7)),
        find=(patterns.odd_lone_chips,),
    ),
)

PILE_RULE = Lesson(
    id="pile-rule",
    title=msg("Why the pile rule fails"),
    idea=msg(
        "Leaving a multiple of 4 wins with a single pile, but not on a grid, where gaps limit "
        "what can be taken. Look at the shapes, not just the count."
    ),
    explains=(patterns.beats_pile_rule,),
    steps=(
        Step(
            words=msg(
                "The last chip wins again. With chips in one pile, whoever faces 4 loses: take "
                "1, 2 or 3, and the other player takes the rest. You face 4 on a grid. Win anyway."
            ),
            variant=f"{_WINS}:ooo/o..",
            answers="a1-b1",
            found=msg("From a pile they could take both chips. Here they can take only one."),
        ),
        Step(
            words=msg(
                "The pile rule says to leave 4, 8, 12 or another multiple of 4. Of these 7 chips "
                "it would take three, and lose. Look for twins instead."
            ),
            variant=f"{_WINS}:ooo.o/...../.ooo.",
            answers="e1",
            found=msg("You left 6 chips, which is no multiple of 4, but twins win."),
        ),
        Step(
            words=msg(
                "By the pile rule, these 12 chips are lost for you. Prove it wrong: clear the "
                "centre, so that you can mirror."
            ),
            variant=f"{_WINS}:3x4",
            answers="b2-c2",
            found=msg("Now every run has an opposite run, so you win by mirroring."),
        ),
    ),
    exercises=Exercises(
        words=msg("Leaving a multiple of 4 loses here. Look at the shapes, and win."),
        source=Scattered(_WINS, 4, 4, (5, 6, 7, 9)),
        find=(patterns.beats_pile_rule, patterns.twin_groups),
    ),
)

_MOST_CHIPS = 20

COURSE = Syllabus(
    lessons=(RUNS, GREED, MIRROR, TWINS, LAST_LOSES, PILE_RULE),
    plainest_first=(RUNS, LAST_LOSES, MIRROR, TWINS, GREED, PILE_RULE),
    how_lost=lost_by_last_chip,
    is_small=lambda position: position.chips.bit_count() <= _MOST_CHIPS,
    wins_by_itself=frozenset(
        {patterns.even_lone_chips, patterns.odd_lone_chips, patterns.mirrors, patterns.twin_groups}
    ),
)
