"""What this feature's controls do."""

from cogs.kit.controls import Verb


class PeopleVerb(Verb):
    PREFERENCE = "preference"
    """The menu of one preference's values."""
