"""The formats, and how many players and rounds each has."""

from enum import StrEnum

FEWEST_PLAYERS = 2
MOST_ROUNDS = 20
"""That an organiser may ask of a Swiss tournament."""


class Format(StrEnum):
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round-robin"

    @property
    def most_players(self) -> int:
        return 16 if self is Format.ROUND_ROBIN else 256

    def rounds(self, players: int, asked: int | None = None) -> int:
        """Unless asked, Swiss has as many rounds as a knockout would, and at least three."""
        if players < FEWEST_PLAYERS:
            return 0
        halvings = (players - 1).bit_length()
        until_all_have_met = players if players % 2 else players - 1
        if self is Format.KNOCKOUT:
            return halvings
        if self is Format.ROUND_ROBIN:
            return until_all_have_met
        return min(asked or max(halvings, 3), until_all_have_met)
