"""The course of Nim and the pile games."""

from bot.features.lessons.courses import nim_patterns as patterns
from bot.features.lessons.courses.nim_patterns import Piled
from bot.features.lessons.courses.syllabus import Phrases, Syllabus, lost_by_last_chip
from bot.features.lessons.lesson import Exercises, Lesson, Step
from bot.games.notation import LETTERS
from bot.text import msg

_CLASSIC = "nim:classic:wins"
_MISERE = "nim:classic:loses"
_GAME_1 = "nim:game-1:wins"
_GAME_2 = "nim:game-2:wins"
_GAME_3 = "nim:game-3:wins"

EQUAL_PILES = Lesson(
    id="equal",
    title=msg("Equal piles"),
    idea=msg(
        "Leave every pile with a twin of the same size. Whatever they take from one pile, take "
        "the same from its twin, and the last chip is yours."
    ),
    explains=(patterns.equal_piles,),
    steps=(
        Step(
            words=msg(
                "A move takes as many chips as you like, but from one pile only. Whoever takes "
                "the last chip wins. Make these two piles equal."
            ),
            variant=f"{_CLASSIC}:2,5",
            answers="b:3",
            found=msg("If they empty one pile now, you empty the other and win."),
        ),
        Step(
            words=msg("These piles were equal until your opponent took 3. Copy that move."),
            variant=f"{_CLASSIC}:5,5",
            preset="a:3",
            answers="b:3",
            found=msg("Keep copying. You always have an answer, so you take the last chip."),
        ),
        Step(
            words=msg("Call two equal piles twins. Leave no pile without a twin."),
            variant=f"{_CLASSIC}:4,3,4",
            answers="b:3",
            found=msg("You took the whole pile that had no twin."),
        ),
    ),
    exercises=Exercises(
        words=msg("Leave every pile with a twin of the same size."),
        source=Piled(_CLASSIC, (2, 3, 4), tuple(range(1, 10))),
        find=(patterns.equal_piles,),
        worked=False,
    ),
)

FOURS = Lesson(
    id="fours",
    title=msg("Multiples of four"),
    idea=msg(
        "When a move takes 1 to 3 chips from a single pile, leave a multiple of 4. Answer 1 with "
        "3, 2 with 2 and 3 with 1, and the last chip is yours."
    ),
    explains=(patterns.multiple_of_four,),
    steps=(
        Step(
            words=msg(
                "This is game 1: there is one pile, and a move takes 1, 2 or 3 chips. Leave just "
                "too many for your opponent to take at once."
            ),
            variant=f"{_GAME_1}:6",
            answers="a:2",
            found=msg("You left 4. Whether they take 1, 2 or 3, you take the rest."),
        ),
        Step(
            words=msg("There were 8 chips, and your opponent took 1. Leave 4 again."),
            variant=f"{_GAME_1}:8",
            preset="a:1",
            answers="a:3",
            found=msg("Their move and yours can always add up to 4, so leaving 8 wins as well."),
        ),
        Step(
            words=msg("The same goes for 12, 16 and every multiple of 4. Find the winning move."),
            variant=f"{_GAME_1}:13",
            answers="a:1",
            found=msg("You left 12. Next you will leave 8, then 4, and then none."),
        ),
    ),
    exercises=Exercises(
        words=msg("Take 1, 2 or 3 chips so that you win."),
        source=Piled(_GAME_1, (1,), tuple(range(9, 44))),
        find=(patterns.multiple_of_four,),
    ),
)

COLUMNS = Lesson(
    id="columns",
    title=msg("Binary columns"),
    idea=msg(
        "Split each pile into powers of two (1, 2, 4, 8, 16), largest first, with a column for "
        "each size. Leave an even count in every column, and the last chip is yours."
    ),
    explains=(patterns.even_columns,),
    steps=(
        Step(
            words=msg(
                "Take any number from one pile again. Split each pile into parts of 4, 2 and 1, "
                "largest first: 7 is 4 + 2 + 1. One part here has no twin in another pile. Take it."
            ),
            variant=f"{_CLASSIC}:2,4,7",
            answers="c:1",
            found=msg(
                "Two 4s and two 2s are left. Any move breaks up some twins, and you can always "
                "pair the parts up again."
            ),
        ),
        Step(
            words=msg(
                "Here no part has a twin. Shrink the largest pile so that it splits into just "
                "the parts that the other piles need."
            ),
            variant=f"{_CLASSIC}:1,2,4",
            answers="c:1",
            found=msg("The 4 became 3, which is 2 + 1: a twin for each of the other piles."),
        ),
        Step(
            words=msg(
                "Write the parts in columns, one for each size: 3 is 2 + 1, 5 is 4 + 1, and 7 is "
                "4 + 2 + 1. Leave an even count in every column."
            ),
            variant=f"{_CLASSIC}:3,5,7",
            worked=True,
            answers="a:1 b:1 c:1",
            found=msg(
                "There were three 1s, and now there are two. Larger piles use 8 and 16 as well. "
                "These sizes are the powers of two, and splitting into them is called binary."
            ),
        ),
    ),
    exercises=Exercises(
        words=msg("Split the piles into 8s, 4s, 2s and 1s. Leave an even count of each."),
        source=Piled(_CLASSIC, (3,), tuple(range(1, 12))),
        find=(patterns.even_columns, patterns.unequal_piles),
    ),
)

MISERE = Lesson(
    id="misere",
    title=msg("The misère ending"),
    idea=msg(
        "When the last chip loses, keep the binary columns even until only one pile has more "
        "than 1 chip. Then leave an odd number of piles of 1."
    ),
    explains=(patterns.misere_plan,),
    steps=(
        Step(
            words=msg(
                "In misère play, whoever takes the last chip loses. Make your opponent take it."
            ),
            variant=f"{_MISERE}:1,4",
            answers="b:4",
            found=msg("One chip is left, and they must take it."),
        ),
        Step(
            words=msg("The last chip still loses. Leave only piles of 1, but how many?"),
            variant=f"{_MISERE}:1,1,5",
            answers="c:4",
            found=msg("Three: they, you, they. With an odd number, they take the last."),
        ),
        Step(
            words=msg(
                "While two or more piles have more than 1 chip, play just as if the last chip "
                "won. Find the move."
            ),
            variant=f"{_MISERE}:2,5",
            answers="b:3",
            found=msg(
                "Twins, as usual. If they take 1, take the whole other pile. If they take 2, "
                "take 1."
            ),
        ),
    ),
    exercises=Exercises(
        words=msg("The last chip loses. Find a move that wins."),
        source=Piled(_MISERE, (2, 3, 4, 5), (*(1,) * 12, *range(2, 10))),
        find=(patterns.odd_singles,),
    ),
)

LOWEST_BIT = Lesson(
    id="lowest-bit",
    title=msg("The lowest bit"),
    idea=msg(
        "In game 2, split the pile into powers of two, largest first, and take the smallest "
        "part, the lowest bit. The limit then stops them from doing the same."
    ),
    explains=(patterns.lowest_bit,),
    steps=(
        Step(
            words=msg(
                "Game 2 has one pile, and the last chip wins. The first move may take any number "
                "but not all. Each later move takes at most as many as the one before. Make the "
                "chips go one at a time."
            ),
            variant=f"{_GAME_2}:5",
            answers="a:1",
            found=msg("Now every move must take 1. You left 4: they, you, they, you."),
        ),
        Step(
            words=msg(
                "With an even pile, taking 1 loses. Split the pile into powers of two: 10 is "
                "8 + 2. The smallest part is called the lowest bit. Take it."
            ),
            variant=f"{_GAME_2}:10",
            answers="a:2",
            found=msg("You left 8. The lowest bit of 8 is all 8, but they may take at most 2."),
        ),
        Step(
            words=msg("Your opponent took 4 from 16. Split what is left, and take the lowest bit."),
            variant=f"{_GAME_2}:16",
            preset="a:4",
            answers="a:4",
            found=msg(
                "12 is 8 + 4. Take the lowest bit on every turn, and the last chip is yours."
            ),
        ),
    ),
    exercises=Exercises(
        words=msg("Split the pile into 32, 16, 8, 4, 2 and 1, largest first. Take the lowest bit."),
        source=Piled(_GAME_2, (1,), (*range(6, 64, 2), *range(12, 64, 4)), lengths=(0, 1)),
        find=(patterns.lowest_bit,),
        only_way=False,
    ),
)

FIBONACCI = Lesson(
    id="fibonacci",
    title=msg("Fibonacci sums"),
    idea=msg(
        "In game 3, split the pile into Fibonacci numbers (1, 2, 3, 5, 8, 13 and so on), largest "
        "first, and take the smallest part. The limit then stops them from doing the same."
    ),
    explains=(patterns.smallest_fibonacci,),
    steps=(
        Step(
            words=msg(
                "Game 3 is like game 2, but a move may take up to twice as many as the one "
                "before. Move so that your opponent cannot take all the rest."
            ),
            variant=f"{_GAME_3}:4",
            answers="a:1",
            found=msg("You left 3, and they may take only 1 or 2. You take the rest."),
        ),
        Step(
            words=msg(
                "The Fibonacci numbers go 1, 2, 3, 5, 8, 13: each is the sum of the two before. "
                "Split the pile into them, largest first: 10 is 8 + 2. Take the smallest part."
            ),
            variant=f"{_GAME_3}:10",
            answers="a:2",
            found=msg("You left 8, whose only part is 8, but they may take at most 4."),
        ),
        Step(
            words=msg(
                "Split 17 yourself. Start with the largest Fibonacci number that fits, and do the "
                "same with what is left over. Take the smallest part."
            ),
            variant=f"{_GAME_3}:17",
            answers="a:1",
            found=msg("17 is 13 + 3 + 1. Their smallest part is now 3, but they may take only 2."),
        ),
    ),
    exercises=Exercises(
        words=msg(
            "Split the pile into 34, 21, 13, 8, 5, 3, 2 and 1, largest first. Take the smallest "
            "part."
        ),
        source=Piled(_GAME_3, (1,), tuple(range(9, 55)), lengths=(0, 1)),
        find=(patterns.smallest_fibonacci,),
        only_way=False,
    ),
)

COURSE = Syllabus(
    lessons=(EQUAL_PILES, FOURS, COLUMNS, MISERE, LOWEST_BIT, FIBONACCI),
    plainest_first=(EQUAL_PILES, FOURS, COLUMNS, MISERE, LOWEST_BIT, FIBONACCI),
    how_lost=lost_by_last_chip,
    phrases=Phrases(
        advice=msg("Take {number} from pile {pile}."),
        played=msg("You took {number} from pile {pile}."),
        answered=msg("They take {number} from pile {pile}."),
        taught=msg("The lesson's move was to take {number} from pile {pile}."),
        gaps=lambda move: {"number": move.take, "pile": LETTERS[move.pile]},
    ),
)
