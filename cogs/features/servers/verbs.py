"""What this feature's controls do."""

from cogs.kit.controls import Verb


class ServerVerb(Verb):
    CONFIRM_SEASON = "confirm-season"
    SETTINGS = "settings"
    WHICH_SETTING = "which-setting"
    SETTING = "setting"
    """The menu of one setting's values."""
