"""What this feature's controls do."""

from cogs.kit.controls import Verb


class TournamentVerb(Verb):
    JOIN_TOURNAMENT = "join-tournament"
    LEAVE_TOURNAMENT = "leave-tournament"
    CONFIRM_LEAVE = "confirm-leave"
    START_TOURNAMENT = "start-tournament"
    CONFIRM_START = "confirm-start"
    CONFIRM_CANCEL = "confirm-cancel"
    CHOOSE_TIME = "choose-time"
    SIT_OUT = "sit-out"
    COME_BACK = "come-back"
    NEXT_BOARD = "next-board"
    TOURNAMENT_PAGE = "tournament-page"
