"""The matches against the computer that begin part way, and so never count."""

from bot.features.matches.kinds import Kind


class Retry(Kind):
    """Another go at a position from a review."""

    name = "retry"


class FromPosition(Kind):
    """From a position that the player chose."""

    name = "position"
