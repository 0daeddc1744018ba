"""What this feature's controls do."""

from cogs.kit.controls import Verb


class MatchVerb(Verb):
    ACCEPT = "accept"
    DECLINE = "decline"
    WITHDRAW = "withdraw"
    UNDO = "undo"
    ANSWER_UNDO = "answer-undo"
    RESIGN = "resign"
    REFRESH = "refresh"
    NEXT_LEG = "next-leg"
    RULES = "rules"
    CONFIRM_RESIGN = "confirm-resign"
    SHOW_BOARD = "show-board"
    MATCHES = "matches"
    CHOOSE = "choose"
    """Answers "which match?" with the command's name and its move, if any."""
