"""The NTT course, all on 3×3."""

from bot.features.lessons.courses import ntt_patterns as patterns
from bot.features.lessons.courses.ntt_patterns import Played
from bot.features.lessons.courses.study import Study
from bot.features.lessons.courses.syllabus import Syllabus
from bot.features.lessons.lesson import Exercises, Lesson, Step
from bot.games.ntt import NttMove, NttPosition, NttRules
from bot.text import Text, msg

_BOARD = "ntt:3"

LINES = Lesson(
    id="lines",
    title=msg("Lines of 15"),
    idea=msg(
        "Fill a row, column or diagonal so that its three numbers add up to 15, and you win. The "
        "other two may be anyone's."
    ),
    explains=(patterns.finishes_line,),
    steps=(
        Step(
            words=msg(
                "You are Odd, with 1, 3, 5, 7 and 9. Even has 2, 4, 6 and 8, and you take turns "
                "to place one. Make the top row add up to 15."
            ),
            variant=_BOARD,
            preset="a1=1 a2=2 b1=9 c2=4",
            answers="c1=5",
            found=msg("1 + 9 + 5 = 15, so you win."),
        ),
        Step(
            words=msg(
                "Now you are Even. A line is any row, column or diagonal, and it may hold both "
                "players' numbers. Finish a line of 15."
            ),
            variant=_BOARD,
            preset="a3=5 a2=2 b3=3",
            answers="a1=8",
            found=msg("8 + 2 + 5 = 15. The 5 was Odd's, but you finished the line, so you win."),
        ),
    ),
    exercises=Exercises(
        words=msg("Finish a line of 15."),
        source=Played((3, 4, 5), slip=True),
        find=(patterns.finishes_line,),
    ),
)

SAFETY = Lesson(
    id="safety",
    title=msg("Do not leave a line"),
    idea=msg(
        "Before you move, check each line through your cell. A move is safe if it leaves your "
        "opponent no line to finish."
    ),
    explains=(patterns.safe,),
    steps=(
        Step(
            words=msg(
                "You are Odd. If you put 1 in the bottom row, Even wins with 1 + 8 + 6. Find a "
                "safe move: one that leaves Even no line to finish."
            ),
            variant=_BOARD,
            preset="b1=9 c3=6",
            answers="a2=1 a2=3 a2=5 a2=7 a1=3 c1=3 b2=3 c2=3 a3=3 b3=3",
            draw_will_do=True,
            found=msg("That is safe. The easiest cell was a2, as it shares no line with the 6."),
        ),
        Step(
            words=msg(
                "Each number is used once, so Even has only 4 and 8 left. Leave no line that "
                "needs a 4 or an 8."
            ),
            variant=_BOARD,
            preset="b1=3 a1=6 b3=7 b2=2",
            answers="c1=1 c2=1 c3=1 c3=5 c3=9",
            draw_will_do=True,
            found=msg("That is safe: neither 4 nor 8 can finish a line now."),
        ),
    ),
    exercises=Exercises(
        words=msg("Find a safe move: leave your opponent no line to finish."),
        source=Played((2, 4)),
        find=(patterns.safe, patterns.safe_is_enough),
        draw_will_do=True,
    ),
)

PARITY = Lesson(
    id="parity",
    title=msg("Whose line is it?"),
    idea=msg(
        "Parity, being odd or even, says whose line it is: two odds or two evens need an odd "
        "number, and one of each needs an even number. So if you pair your number with an odd "
        "one, only you can finish that line."
    ),
    explains=(patterns.own_lines_only,),
    steps=(
        Step(
            words=msg(
                "A pair is two numbers in a line whose third cell is empty. Two odds or two "
                "evens need an odd number to make 15. You are Odd: find your pair and finish it."
            ),
            variant=_BOARD,
            preset="a1=1 b3=4 a2=3 b2=6",
            answers="b1=5",
            found=msg("6 and 4 are Even's numbers, but they need a 5, so the line was yours."),
        ),
        Step(
            words=msg(
                "A pair of one odd and one even number needs an even number to make 15. You are "
                "Even: find your pair and finish it."
            ),
            variant=_BOARD,
            preset="a3=5 c2=6 c3=7",
            answers="c1=2",
            found=msg("6 and 7 need a 2, so that line was yours. 5 and 7 need Odd's 3."),
        ),
        Step(
            words=msg(
                "So pair your number with an odd one, and the line is yours. Pair it with an "
                "even one, and the line is your opponent's. You are Even: find a safe move."
            ),
            variant=_BOARD,
            preset="c2=9 a3=2 b2=1 a2=4 c1=3",
            answers="a1=6 a1=8 b1=6 b1=8",
            draw_will_do=True,
            found=msg(
                "Your new pairs are all with odd numbers. In the bottom row, a pair with the 2 "
                "would have been Odd's to finish."
            ),
        ),
    ),
    exercises=Exercises(
        words=msg("Each player has a line to finish here. Work out which is yours, and win."),
        source=Played((3, 4, 5), slip=True),
        find=(patterns.finishes_line, patterns.rival_line),
    ),
)

DEAD_PAIRS = Lesson(
    id="dead",
    title=msg("Dead pairs"),
    idea=msg(
        "A pair is dead if the number that it needs is already used, or is not between 1 and 9. "
        "Nobody can finish it, so it is safe to make."
    ),
    explains=(patterns.dead_pair,),
    steps=(
        Step(
            words=msg(
                "Every empty cell is in line with an even number, which is risky. But a pair is "
                "dead if it needs a number that is already used. You are Odd: make a dead pair."
            ),
            variant=_BOARD,
            preset="a2=9 c3=8 b2=7 a1=6",
            answers="b1=1 b1=3 c1=1 c2=1 a3=1 b3=1",
            draw_will_do=True,
            found=msg("Even would need a 6 or an 8 to finish that line, and both are used."),
        ),
        Step(
            words=msg(
                "A pair is also dead if it is too small or too big: 1 and 2 would need 12, and "
                "8 and 9 are already past 15. Find a safe move."
            ),
            variant=_BOARD,
            preset="a1=1 c3=4 a3=7 b2=8",
            answers="b1=9 a2=9 b3=9 b1=3 c1=3 a2=3 c2=3 b3=3",
            draw_will_do=True,
            found=msg(
                "Two kinds of pair were dead here. 9 and 8 are too big, and 3 with 8 or 4 needs "
                "a number that is used."
            ),
        ),
    ),
    exercises=Exercises(
        words=msg("Only a dead pair is safe here. Make one."),
        source=Played((4, 5)),
        find=(patterns.dead_pair, patterns.safe_is_enough),
        draw_will_do=True,
    ),
)

FORCING = Lesson(
    id="forcing",
    title=msg("Forcing a cell"),
    idea=msg(
        "A threat is a line that a player could finish on their next move. A threat forces the "
        "other player to fill that cell, even if that gives another line away."
    ),
    explains=(patterns.threatens, patterns.blocks),
    steps=(
        Step(
            words=msg(
                "A threat is a line that a player could finish on their next move. Even "
                "threatens 2 + 5 + 8. Block it: fill that cell yourself."
            ),
            variant=_BOARD,
            preset="b1=5 a1=2",
            answers="c1=1 c1=3 c1=7 c1=9",
            found=msg("Blocked. You had no choice of cell: the threat forced you to play there."),
        ),
        Step(
            words=msg(
                "Now you do the forcing. Any number that Even puts on c3 would give you the "
                "bottom row. Make a safe threat that forces Even to play there."
            ),
            variant=_BOARD,
            preset="b1=9 b3=6 c2=3 b2=2",
            answers="c1=7",
            found=msg(
                "You threaten 7 + 3 + 5, so Even must fill c3. A 4 there lets you win with 5, "
                "and an 8 lets you win with 1."
            ),
        ),
    ),
    exercises=Exercises(
        words=msg("Make a safe threat, so that any block gives you another line."),
        source=Played((4,)),
        find=(patterns.threatens, patterns.no_safe_reply),
    ),
)

DOUBLE_THREATS = Lesson(
    id="double",
    title=msg("Double threats"),
    idea=msg(
        "A double threat is one safe move that threatens to win on two different cells. Your "
        "opponent can block only one, and you win on the other."
    ),
    explains=(patterns.double_threat,),
    steps=(
        Step(
            words=msg(
                "One move can make two threats. You are Odd: find a cell in line with both the "
                "9 and the 3, and a number that lets you finish either line next."
            ),
            variant=_BOARD,
            preset="c1=9 a3=4 b2=3 a1=8",
            answers="c2=5",
            found=msg("You threaten 7 on a2 and 1 on c3. Even can block only one of them."),
        ),
        Step(
            words=msg(
                "Even can do it too. You are Even: pair one number with both the 3 and the 1, "
                "and check that neither pair is dead."
            ),
            variant=_BOARD,
            preset="a1=3 b1=2 a3=1",
            answers="c3=8",
            found=msg("You threaten 4 on b2 and 6 on b3, so you win on your next move."),
        ),
    ),
    exercises=Exercises(
        words=msg("Find a safe move that makes two threats."),
        source=Played((3, 4)),
        find=(patterns.double_threat,),
    ),
)

OPENING = Lesson(
    id="opening",
    title=msg("Markowsky's opening"),
    idea=msg(
        "Markowsky's opening is 1, 3, 7 or 9 in the middle of a side of the empty board. From "
        "there Odd can always force a win."
    ),
    explains=(patterns.markowsky_opening,),
    steps=(
        Step(
            words=msg(
                "In 1990 George Markowsky showed that Odd can always win. The first move must "
                "go in the middle of a side, and must not be the 5. Play it."
            ),
            variant=_BOARD,
            answers=(
                "b1=1 b1=3 b1=7 b1=9 a2=1 a2=3 a2=7 a2=9 c2=1 c2=3 c2=7 c2=9 b3=1 b3=3 b3=7 b3=9"
            ),
            found=msg("That wins if you keep playing well. After a 5, Even could hold a draw."),
        ),
        Step(
            words=msg(
                "You opened with 1, and Even put 2 in a corner. Make a safe threat with your 1, "
                "so that you choose Even's next cell."
            ),
            variant=_BOARD,
            preset="b1=1 a1=2",
            answers="b3=9 b3=5",
            found=msg("You threaten to finish the middle column, so Even must fill the centre."),
        ),
        Step(
            words=msg(
                "Say you chose the 9, and Even blocked with 4. Anywhere but c3, Even's 6 or 8 "
                "must pair with the 4. Fill c3, but keep the numbers that would finish those pairs."
            ),
            variant=_BOARD,
            preset="b1=1 a1=2 b3=9 b2=4",
            answers="c3=7",
            found=msg("Even has no safe move. You answer a 6 with your 5, and an 8 with your 3."),
        ),
    ),
    exercises=Exercises(
        words=msg("You played Markowsky's opening. Keep the win with a safe threat."),
        source=Played((2,)),
        find=(patterns.after_markowsky, patterns.threatens),
        only_way=False,
    ),
)

_MOST_EMPTY_CELLS = 9


def _lost_by_line(study: Study, move: NttMove, end: NttPosition) -> Text | None:
    if not (won := NttRules().winning_lines(end)):
        return None
    line = " + ".join(str(end.cells[cell]) for cell in won[0])
    # Translators: {line} is a sum, such as 1 + 9 + 5.
    return msg("That makes {line} = 15, so they win.", line=line)


COURSE = Syllabus(
    lessons=(LINES, SAFETY, PARITY, DEAD_PAIRS, FORCING, DOUBLE_THREATS, OPENING),
    plainest_first=(LINES, OPENING, DOUBLE_THREATS, FORCING, DEAD_PAIRS, PARITY, SAFETY),
    how_lost=_lost_by_line,
    is_small=lambda position: position.cells.count(0) <= _MOST_EMPTY_CELLS,
    wins_by_itself=frozenset({patterns.double_threat}),
)
