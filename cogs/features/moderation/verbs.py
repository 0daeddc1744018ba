"""What this feature's controls do."""

from cogs.kit.controls import Verb


class ModerationVerb(Verb):
    CONFIRM_VOID = "confirm-void"
    CONFIRM_BAN = "confirm-ban"
