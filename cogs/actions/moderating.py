"""What a server's managers do about players and results."""

from bot.domain.players import Human
from bot.services.requests import Ref
from cogs.actions.managing import managed_guild
from cogs.app import App
from cogs.delivery.reply import Reply
from cogs.screens import moderation as screens
from cogs.screens.files import file_screens


async def ban(app: App, reply: Reply, player: Human) -> None:
    ended = await app.services.moderation.ban(managed_guild(reply), player)
    await reply.send(screens.banned_screen(player, ended), private=True)


async def unban(app: App, reply: Reply, player: Human) -> None:
    await app.services.moderation.unban(managed_guild(reply), player)
    await reply.send(screens.unbanned_screen(player), private=True)


async def remove(app: App, reply: Reply, player: Human) -> None:
    await app.services.moderation.remove(managed_guild(reply), player)
    await reply.send(screens.removed_screen(player), private=True)


async def void(app: App, reply: Reply, match_id: int) -> None:
    managed_guild(reply)
    voided = await app.services.voiding.void(reply.caller, Ref(match_id))
    await reply.send(screens.voided_screen(voided), private=True)


async def report(app: App, reply: Reply, player: Human) -> None:
    figures = await app.services.reports.report(managed_guild(reply), player)
    await reply.send(screens.report_screen(figures), private=True)


async def export(app: App, reply: Reply) -> None:
    guild_id, limit = managed_guild(reply), reply.interaction.filesize_limit
    if not (await reply.look(private=True)).files:
        raise screens.CannotAttachHere
    files = await app.services.exports.export(guild_id, limit)
    for screen in file_screens(screens.EXPORTED, files, limit):
        await reply.send(screen, private=True)
