"""What the bot must do in Discord by itself, as rows.

A row is written in the transaction that causes it, so neither a kill nor a failure loses it. It
names what to show, and is worded when it is sent. ``cogs.delivery.worker`` delivers the rows.
"""

from bot.outbox.row import Row
from bot.outbox.store import Outbox

__all__ = ["Outbox", "Row"]
