"""Who asks for heavy work, and whose job goes next."""

from dataclasses import dataclass
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from cachetools import LRUCache

from bot.games.players import NO_SERVER

T = TypeVar("T")

SPARE_THREADS = 1
_REMEMBERED = 10_000


class Asker(NamedTuple):
    person: int | None
    guild_id: int

    @property
    def group(self) -> "Asker":
        """Their server. Outside one, a person has the share of a server to themselves."""
        return self if self.guild_id == NO_SERVER else Asker(None, self.guild_id)


THE_BOT = Asker(None, NO_SERVER)


@dataclass(frozen=True, slots=True, eq=False)
class Turn(Generic[T]):
    asker: Asker
    is_move: bool
    job: T


class Turns(Generic[T]):
    """Moves go first. Then comes the server that was served longest ago, and in it that person.

    A person's jobs run one at a time, which leaves the other threads to other people.

    A job that has begun is not interrupted, and its asker chose how long it is. So there is a spare
    thread, on which a move passes any other kind of job, or the move of someone with more waiting.
    """

    def __init__(self, threads: int) -> None:
        self.waiting: list[Turn[T]] = []
        self.running: list[Turn[T]] = []
        self._threads = threads
        self._served: LRUCache[Asker, int] = LRUCache(_REMEMBERED)
        self._numbers = count(1)

    def __len__(self) -> int:
        return len(self.waiting) + len(self.running)

    def take(self) -> Turn[T] | None:
        """The next turn that may run now. It counts as running until it is removed from there."""
        full = len(self.running) >= self._threads
        if full and not self._may_pass():
            return None
        busy = {(turn.asker.person, turn.is_move) for turn in self.running if turn.asker.person}
        waiting = (turn for turn in self.waiting if turn.is_move or not full)
        ready = (turn for turn in waiting if (turn.asker.person, turn.is_move) not in busy)
        if turn := min(ready, key=self._place, default=None):
            self.waiting.remove(turn)
            self.running.append(turn)
            self._served[turn.asker.group] = self._served[turn.asker] = next(self._numbers)
        return turn

    def _may_pass(self) -> bool:
        queueing = {turn.asker.person for turn in self.waiting if turn.is_move} - {None}
        return len(self.running) < self._threads + SPARE_THREADS and any(
            not turn.is_move or turn.asker.person in queueing for turn in self.running
        )

    def _place(self, turn: Turn[T]) -> tuple[bool, int, int]:
        asker = turn.asker
        return not turn.is_move, self._served.get(asker.group, 0), self._served.get(asker, 0)
