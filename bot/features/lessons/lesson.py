"""What a lesson is made of. The courses in ``bot.features.lessons.courses`` hold only these values.

Moves are written in their game's notation, with spaces between them.
"""

from dataclasses import dataclass
from enum import Enum, auto

from bot.games.analysis import Value
from bot.games.rules import Seat
from bot.text import Message

EXERCISES = 3
"""How many right answers to generated exercises end a lesson."""


class Pattern(Enum):
    """Something that a move does. The ``*_patterns`` modules beside the courses define each."""

    # NTT
    FINISHES_LINE = auto()
    RIVAL_LINE = auto()
    SAFE = auto()
    SAFE_IS_ENOUGH = auto()
    OWN_LINES_ONLY = auto()
    DEAD_PAIR = auto()
    BLOCKS = auto()
    THREATENS = auto()
    NO_SAFE_REPLY = auto()
    DOUBLE_THREAT = auto()
    MARKOWSKY_OPENING = auto()
    AFTER_MARKOWSKY = auto()
    # TacTix
    TAKES_LAST = auto()
    TAKES_ONE = auto()
    EVEN_LONE_CHIPS = auto()
    ODD_LONE_CHIPS = auto()
    BEATS_GREED = auto()
    BEATS_PILE_RULE = auto()
    MIRRORS = auto()
    TWIN_GROUPS = auto()
    LEAVES_A_GROUP = auto()
    # Nim
    EQUAL_PILES = auto()
    MULTIPLE_OF_FOUR = auto()
    EVEN_COLUMNS = auto()
    UNEQUAL_PILES = auto()
    MISERE_PLAN = auto()
    ODD_SINGLES = auto()
    LOWEST_BIT = auto()
    SMALLEST_FIBONACCI = auto()


@dataclass(frozen=True, slots=True)
class Worth:
    """After ``moves`` from the step's position, best play gives the learner ``value``."""

    moves: str
    value: Value


@dataclass(frozen=True, slots=True)
class Needs:
    """After the moves ``after``, the line through ``cells`` lacks only ``number``."""

    cells: str
    number: int
    holder: Seat | None
    """Who could still place that number; nobody, if the line is dead."""
    after: str = ""


@dataclass(frozen=True, slots=True)
class Chips:
    """After the moves ``after``, the piles or groups have these sizes, in any order."""

    sizes: tuple[int, ...]
    after: str = ""


@dataclass(frozen=True, slots=True)
class Splits:
    """A pile of ``chips`` splits into ``parts``, in the way that the step's rules call for."""

    chips: int
    parts: tuple[int, ...]


Claim = Worth | Needs | Chips | Splits


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    words: Message
    variant: str
    preset: str = ""
    answers: str
    """Every move that fits all of ``find``. Any other move that is as good is accepted too."""
    find: tuple[Pattern, ...]
    found: Message
    """Said after a right move, and true of each of ``answers``."""
    claims: tuple[Claim, ...] = ()
    """What ``words`` and ``found`` assert, beyond ``find``."""
    worked: bool = False
    """Whether the solver's table or sum is shown after a right move."""


@dataclass(frozen=True, slots=True)
class Played:
    """NTT on 3×3, after one of ``lengths`` random safe moves."""

    lengths: tuple[int, ...]
    slip: bool = False
    """Whether the last of them may be unsafe."""


@dataclass(frozen=True, slots=True)
class Scattered:
    """TacTix with one of ``counts`` chips at random on a grid. ``rules`` begins the variant."""

    rules: str
    rows: int
    columns: int
    counts: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Mirrored:
    """One of the TacTix ``variants``, after a few moves that were answered by their images."""

    variants: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Piled:
    """Nim with one of ``counts`` piles, drawn from ``sizes``, after one of ``lengths`` moves."""

    rules: str
    counts: tuple[int, ...]
    sizes: tuple[int, ...]
    lengths: tuple[int, ...] = (0,)


Source = Played | Scattered | Mirrored | Piled


@dataclass(frozen=True, slots=True, kw_only=True)
class Exercises:
    """Positions from ``source`` in which some move fits ``find``, and each that does is right."""

    words: Message
    source: Source
    find: tuple[Pattern, ...]
    only_way: bool = True
    """Whether to pass over positions in which some other move is right as well."""
    worked: bool = True
    """As in a step. It is off where the working rests on a later lesson."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    id: str
    """Stored with people's progress and in posted buttons, so it never changes."""
    title: Message
    idea: Message
    """Hints and reviews quote it, so it stands without the steps."""
    explains: tuple[Pattern, ...]
    """The idea is the reason for a right move that fits any of these."""
    steps: tuple[Step, ...]
    exercises: Exercises

    @property
    def game(self) -> str:
        return self.steps[0].variant.partition(":")[0]

    @property
    def length(self) -> int:
        """Its steps and exercises together."""
        return len(self.steps) + EXERCISES
