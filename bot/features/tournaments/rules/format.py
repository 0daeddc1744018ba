"""All that differs from one format of tournament to another."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from bot.features.tournaments.rules.crosstable import Crosstable
from bot.features.tournaments.rules.pairing import Pairing
from bot.features.tournaments.rules.scores import Place, Series, Weighed, scores
from bot.text import Text


class Format(ABC):
    """Unless a format says otherwise, it is played in rounds and ranked in a table."""

    name: str
    """As it is stored, and chosen in the command."""
    choice: Text
    title: Text
    bye_means: Text | None = None
    most_players = 256
    takes_rounds = False
    """Whether the organiser may choose their number."""
    has_bracket = False
    """Which is shown in place of a table."""

    def rounds(self, players: int, asked: int | None = None) -> int:
        """Until all have met."""
        return players if players % 2 else players - 1

    def takes_late_joiner(self, crosstable: Crosstable) -> bool:
        return False

    def to_pair(self, crosstable: Crosstable) -> list[Pairing]:
        """Who are to meet now. It is asked after every change."""
        due = not crosstable.playing and crosstable.round < crosstable.rounds
        return self.next_round(crosstable) if due else []

    @abstractmethod
    def next_round(self, crosstable: Crosstable) -> list[Pairing]: ...

    def is_over(self, crosstable: Crosstable) -> bool:
        """Asked when there is nobody to pair."""
        return not crosstable.playing

    def points(self, series: Series) -> dict[int, float]:
        """A win, also by forfeit or by a bye, is 1 point and a draw ½."""
        return {n: sum(pairing.score(n) for pairing in own) for n, own in series.items()}

    def weigh(
        self, series: Series, points: Mapping[int, float], rounds: int
    ) -> dict[int, list[Weighed]]:
        """For the tie-breaks. By article 15.2 of FIDE's C.07, a forfeit counts like any series."""
        return {
            number: [
                Weighed(points[opponent], pairing.score(number))
                for pairing in own
                if (opponent := pairing.opponent_of(number)) and not pairing.is_open
            ]
            for number, own in series.items()
        }

    def medals(self, crosstable: Crosstable) -> list[Place]:
        rows = scores(crosstable)
        return [Place(row.place, row.entrant) for row in rows if row.contends and row.place <= 3]
