"""What this feature's controls do."""

from cogs.kit.controls import Verb


class RatingVerb(Verb):
    LEADERBOARD = "leaderboard"
    HISTORY = "history"
    REVIEW_CHOSEN = "review-chosen"
    """The coach answers it."""
