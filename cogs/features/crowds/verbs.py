"""What this feature's controls do."""

from cogs.kit.controls import Verb


class CrowdVerb(Verb):
    VOTE = "vote"
    """Opens a private keypad. The next four are its pick, move, ask and typed."""
    VOTE_PICK = "vote-pick"
    VOTE_FOR = "vote-for"
    VOTE_ASK = "vote-ask"
    VOTE_TYPED = "vote-typed"
    END_CROWD = "end-crowd"
    CONFIRM_END_CROWD = "confirm-end-crowd"


VOTING_KEYS = CrowdVerb.VOTE_PICK, CrowdVerb.VOTE_FOR, CrowdVerb.VOTE_ASK, CrowdVerb.VOTE_TYPED
