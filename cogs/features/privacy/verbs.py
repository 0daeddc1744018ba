"""What this feature's controls do."""

from cogs.kit.controls import Verb


class PrivacyVerb(Verb):
    YOUR_DATA = "your-data"
    EXPORT = "export"
    ERASE = "erase"
    CONFIRM_ERASE = "confirm-erase"
