"""What this feature's controls do."""

from cogs.kit.controls import Verb


class ServerVerb(Verb):
    CONFIRM_SEASON = "confirm-season"
