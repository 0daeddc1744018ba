"""What is stored about a person, a copy of it, and its erasure."""

from bot.services.guilds import KEPT_AFTER_LEAVING
from cogs.controls import Control, Verb
from cogs.desk import Desk
from cogs.refusals import CannotAttach
from cogs.reply import Reply
from cogs.screen import Screen, Style, Upload, button

_STORED = f"""\
**What is stored.** Your Discord id and display name, with the matches, challenges and puzzles \
that you take part in: their server and channel, moves, times and results. From those come your \
ratings and streaks. I cannot read your messages.

**Who sees it.** Members of the server where you played, and whoever runs this bot.

**For how long.** Until you erase it, or {KEPT_AFTER_LEAVING.days} days after I am removed from \
that server. Your name is brought up to date by your next result."""
_WARNING = (
    "Erase all your data, in every server? Your matches under way are resigned, and your ratings "
    "and streaks are deleted. Your opponents keep their matches, without your name. "
    "This cannot be undone."
)


async def privacy(reply: Reply) -> None:
    row = [
        button("Export", Control(Verb.EXPORT), Style.primary),
        button("Erase", Control(Verb.ERASE), Style.danger),
    ]
    embed = reply.look.embed("Your data", _STORED)
    await reply.send(Screen(rows=[row]).add(embed, reply.look), private=True)


async def export(desk: Desk, reply: Reply, control: Control) -> None:
    if not reply.look.files:
        raise CannotAttach
    upload = Upload("nttbot-data.json", await desk.services.privacy.export(reply.caller.player))
    await reply.send(Screen("Here is all that I hold about you.", uploads=[upload]), private=True)


async def erase(desk: Desk, reply: Reply, control: Control) -> None:
    confirm = Control(Verb.CONFIRM_ERASE, str(reply.caller.player.id))
    row = [
        button("Erase everything", confirm, Style.danger),
        button("Keep it", Control(Verb.CANCEL)),
    ]
    await reply.update(Screen(_WARNING, rows=[row]).to_edit)


async def confirm_erase(desk: Desk, reply: Reply, control: Control) -> None:
    control.fields(str(reply.caller.player.id))
    await desk.services.privacy.erase(reply.caller.player)
    await reply.update(Screen("Your data is erased. Messages already posted stay.").to_edit)
