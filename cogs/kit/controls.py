"""What a button carries, so that nothing about it is kept in memory.

    n1|move|12|34567890|3|b1=1
    |  |    |  |        | the argument, whose form depends on the verb
    |  |    |  |        the match's version when the button was drawn
    |  |    |  the match's stamp
    |  |    the match, or 0
    |  the verb
    the format

Posted buttons live for ever, so a verb and the form of its argument never change.
"""

import re
from enum import StrEnum
from typing import NamedTuple

from bot.features.matches.match import Match
from bot.features.matches.requests import Ref
from bot.games import GAMES
from bot.games.errors import Refusal
from bot.games.players import Level
from bot.text import msg

_FORM = re.compile(r"n1\|([a-z-]+)\|([0-9]{1,15})\|([0-9]{1,9})\|([0-9]{1,9})\|([ -~]{0,90})")


class UnknownControl(Refusal):
    """Forged, or from a later release."""

    words = msg("That button is not one I know, so nothing changed; run the command again.")


class Verb(StrEnum):
    # On a challenge or a board.
    ACCEPT = "accept"
    DECLINE = "decline"
    WITHDRAW = "withdraw"
    PICK = "pick"
    """The first half of a move; nothing, to take it back."""
    MOVE = "move"
    ASK = "ask"
    """Opens a form for the rest of a move."""
    TYPED = "typed"
    """That form."""
    HINT = "hint"
    UNDO = "undo"
    ANSWER_UNDO = "answer-undo"
    RESIGN = "resign"
    REFRESH = "refresh"
    REMATCH = "rematch"
    NEXT_LEG = "next-leg"
    FAIR_REMATCH = "fair-rematch"
    REVIEW = "review"
    SHARE_PUZZLE = "share-puzzle"
    RULES = "rules"
    PRACTISE = "practise"
    # In a crowd's match.
    VOTE = "vote"
    """Opens a private keypad. The next four are its pick, move, ask and typed."""
    VOTE_PICK = "vote-pick"
    VOTE_FOR = "vote-for"
    VOTE_ASK = "vote-ask"
    VOTE_TYPED = "vote-typed"
    END_CROWD = "end-crowd"
    CONFIRM_END_CROWD = "confirm-end-crowd"
    # On other messages.
    CONFIRM_RESIGN = "confirm-resign"
    CONFIRM_HINT = "confirm-hint"
    CANCEL = "cancel"
    SHOW_BOARD = "show-board"
    MATCHES = "matches"
    CHOOSE = "choose"
    """Answers "which match?" with the command's name and its move, if any."""
    LEVEL = "level"
    CHALLENGE = "challenge"
    """Answers "which game?" with the game and the opponent's id."""
    FRESH_LEVEL = "fresh-level"
    REVIEW_PAGE = "review-page"
    REVIEW_CHOSEN = "review-chosen"
    RETRY = "retry"
    SHARE_REPLAY = "share-replay"
    PUZZLE = "puzzle"
    DAILY = "daily"
    """The puzzle of a game and a day."""
    LEADERBOARD = "leaderboard"
    HISTORY = "history"
    EXPORT = "export"
    ERASE = "erase"
    CONFIRM_ERASE = "confirm-erase"
    CONFIRM_SEASON = "confirm-season"
    CONFIRM_VOID = "confirm-void"
    CONFIRM_BAN = "confirm-ban"
    CONFIRM_HELP = "confirm-help"
    JOIN_TOURNAMENT = "join-tournament"
    LEAVE_TOURNAMENT = "leave-tournament"
    CONFIRM_LEAVE = "confirm-leave"
    START_TOURNAMENT = "start-tournament"
    CONFIRM_START = "confirm-start"
    CONFIRM_CANCEL = "confirm-cancel"
    CHOOSE_TIME = "choose-time"
    TOURNAMENT_PAGE = "tournament-page"
    # In a course.
    LEARN = "learn"
    """Opens a game's course, or one lesson, in a new message."""
    COURSE = "course"
    LESSON_CHOSEN = "lesson-chosen"
    LESSON = "lesson"
    """Shows the task at a place."""
    LESSON_KEY = "lesson-key"
    LESSON_HINT = "lesson-hint"
    LESSON_PASSED = "lesson-passed"
    # On an analysis. Each holds its position.
    TRY_MOVE = "try-move"
    TRY_KEY = "try-key"
    PLAY_FROM = "play-from"
    POST_PROBLEM = "post-problem"
    # On a problem, and after a match from a chosen position.
    SOLVE = "solve"
    SOLVERS = "solvers"
    SOLVERS_PAGE = "solvers-page"
    PLAY_AGAIN = "play-again"


class Control(NamedTuple):
    verb: Verb
    argument: str = ""
    match_id: int = 0
    stamp: int = 0
    version: int = 0

    @classmethod
    def on(cls, match: Match, verb: Verb, argument: object = "") -> "Control":
        return cls(verb, str(argument), match.id, match.stamp, match.version)

    @classmethod
    def read(cls, custom_id: str) -> "Control":
        found = _FORM.fullmatch(custom_id)
        if not found or found[1] not in _VERBS:
            raise UnknownControl
        return cls(Verb(found[1]), found[5], int(found[2]), int(found[3]), int(found[4]))

    def __str__(self) -> str:
        return f"n1|{self.verb}|{self.match_id}|{self.stamp}|{self.version}|{self.argument}"

    @property
    def ref(self) -> Ref:
        return Ref(self.match_id, self.stamp, self.version)

    def fields(self, *patterns: str) -> tuple[str, ...]:
        """The argument's words, each of which must match its pattern."""
        found = re.fullmatch(" ".join(f"({pattern})" for pattern in patterns), self.argument)
        if not found:
            raise UnknownControl
        return found.groups()


_VERBS = frozenset(Verb)
COUNT = "[0-9]{1,6}"
ROW_ID = "[0-9]{1,15}"
GAME = "|".join(GAMES)
LEVEL = "|".join(Level)
DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
SNOWFLAKE = "[0-9]{1,20}"
SLOT = "[a-z]+"
"""Names a button, because Discord refuses two with one id even where they do the same."""
