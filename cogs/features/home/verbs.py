"""What this feature's controls do."""

from cogs.kit.controls import Verb


class HomeVerb(Verb):
    DOOR = "door"
    """Opens ``/play`` in a new message, on a game if it names one."""
    GAME = "game"
    """Turns the tapped message into the door of a game, which is remembered."""
    PLAY_NOW = "play-now"
    """In whichever game the person last chose."""
    FIND_OPPONENT = "find-opponent"
    FRIEND = "friend"
    WATCH = "watch"
    MORE = "more"
    TOURNAMENT_FORMAT = "tournament-format"
    WELCOME = "welcome"
    DAILY_PUZZLES = "daily-puzzles"
    WEEKLY_TOURNAMENT = "weekly-tournament"
