"""What this feature's controls do."""

from cogs.kit.controls import Verb


class ChallengeVerb(Verb):
    REMATCH = "rematch"
    FAIR_REMATCH = "fair-rematch"
    LEVEL = "level"
    CHALLENGE = "challenge"
    """Answers "which game?" with the game and the opponent's id."""
    FRESH_LEVEL = "fresh-level"
    PLAY_AGAIN = "play-again"
