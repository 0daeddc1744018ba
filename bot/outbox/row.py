"""One thing that is owed, and the rule by which it is tried again."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import sha256

LONGEST_WAIT = timedelta(minutes=1)
"""Between two tries. Discord remembers a nonce for only a few minutes."""

TRIED_FOR = timedelta(days=1)
_FEWEST_TRIES = 10
"""So that a row which fell due during long downtime does not end at its first failure."""


@dataclass(frozen=True, slots=True)
class Row:
    kind: str
    subject: str
    """A newer row of the same kind and subject replaces the older."""
    guild_id: int
    channel_id: int
    """A channel's rows are delivered in order, and paced. With 0, a row waits for no other."""
    due_at: datetime
    detail: str = ""
    tries: int = 0
    """How many have failed."""
    failing_since: datetime | None = None
    serial: int = field(default_factory=lambda: secrets.randbits(62))
    """Tells it from a row that has replaced it."""

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.subject

    @property
    def id(self) -> int:
        """Of its subject, where that is one number."""
        return int(self.subject)

    def nonce(self, part: object = "") -> str:
        """The same at every try, so Discord posts once. ``part`` tells a row's messages apart."""
        named = f"{self.guild_id} {self.kind} {self.subject} {self.detail} {part}"
        return sha256(named.encode()).hexdigest()[:25]

    def again(self, at: datetime, detail: str | None = None) -> "Row":
        """For when it has more to do later."""
        detail = self.detail if detail is None else detail
        return replace(self, due_at=at, detail=detail, tries=0, failing_since=None)

    def retried(self, now: datetime) -> "Row | None":
        """After a failure that may pass. ``None`` once it has been tried for long enough."""
        since = self.failing_since or now
        if self.tries >= _FEWEST_TRIES and now - since >= TRIED_FOR:
            return None
        wait = min(timedelta(seconds=2 ** min(self.tries + 1, 10)), LONGEST_WAIT)
        return replace(self, due_at=now + wait, tries=self.tries + 1, failing_since=since)
