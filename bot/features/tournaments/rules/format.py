"""All that differs from one format of tournament to another."""

from collections.abc import Mapping
from datetime import datetime

from bot.features.matches.clocks.rules import Clock
from bot.features.tournaments.rules.crosstable import FEWEST_PLAYERS, Crosstable
from bot.features.tournaments.rules.pairing import Pairing
from bot.features.tournaments.rules.scores import Place, Series, Weighed, scores
from bot.text import Text


class Format:
    """Unless a format says otherwise, it is played in rounds and ranked in a table."""

    name: str
    """As it is stored, and chosen in the command."""
    choice: Text
    title: Text
    suits: Text
    bye_means: Text | None = None
    most_players = 256
    clock = Clock.FIVE_MINUTES
    legs = 2
    """These two are its defaults."""
    has_rounds = True
    """Or else it lasts a number of minutes."""
    can_be_league = False
    takes_rounds = False
    """Whether the organiser may choose their number."""
    has_bracket = False
    """Which is shown in place of a table."""

    def rounds(self, players: int, asked: int | None = None) -> int:
        """Until all have met."""
        return players if players % 2 else players - 1

    def takes_late_joiner(self, crosstable: Crosstable) -> bool:
        return False

    def to_pair(self, crosstable: Crosstable, now: datetime) -> list[Pairing]:
        """Who are to meet now. It is asked after every change."""
        due = not crosstable.playing and crosstable.round < crosstable.rounds
        early = crosstable.ends_at and now < crosstable.ends_at
        return self.next_round(crosstable) if due and not early else []

    def next_round(self, crosstable: Crosstable) -> list[Pairing]:
        raise NotImplementedError

    def is_over(self, crosstable: Crosstable, now: datetime) -> bool:
        """Asked when there is nobody to pair. A league may be waiting for its next round."""
        staying = sum(not entrant.withdrawn for entrant in crosstable.entrants)
        more = crosstable.round < crosstable.rounds and staying >= FEWEST_PLAYERS
        return not (crosstable.playing or (crosstable.every and more))

    def next_step_at(self, crosstable: Crosstable, now: datetime) -> datetime | None:
        """When the time alone will bring one, after the step that was taken ``now``."""
        return crosstable.ends_at

    def counted(self, crosstable: Crosstable) -> Series:
        """The pairings from which the standings follow."""
        return crosstable.by_entrant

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
