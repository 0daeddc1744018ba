"""What this feature's controls do."""

from cogs.kit.controls import Verb


class CoachVerb(Verb):
    HINT = "hint"
    CONFIRM_HINT = "confirm-hint"
    CONFIRM_HELP = "confirm-help"
    REVIEW = "review"
    REVIEW_PAGE = "review-page"
    SHARE_REPLAY = "share-replay"
    TRY_MOVE = "try-move"
    TRY_KEY = "try-key"
    RETRY = "retry"
    """It starts a match, like the next, so the challenges answer both."""
    PLAY_FROM = "play-from"
