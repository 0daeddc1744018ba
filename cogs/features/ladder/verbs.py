"""What this feature's controls do."""

from cogs.kit.controls import Verb


class LadderVerb(Verb):
    PLAY = "ladder"
    """Plays the present rung of whoever taps, in a game."""
    SHARE = "share-ladder"
