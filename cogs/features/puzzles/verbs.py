"""What this feature's controls do."""

from cogs.kit.controls import Verb


class PuzzleVerb(Verb):
    SHARE_PUZZLE = "share-puzzle"
    PRACTISE = "practise"
    PUZZLE = "puzzle"
    DAILY = "daily"
    """The puzzle of a game and a day."""
