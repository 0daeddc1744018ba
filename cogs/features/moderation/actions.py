"""What a server's managers do about players and results."""

from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.features.moderation.exports import ExportService
from bot.features.moderation.service import ModerationService
from bot.features.moderation.voiding import RERATE, VoidService
from bot.games.players import Human
from bot.outbox import Row
from cogs.delivery.app import App
from cogs.delivery.reply import Reply
from cogs.delivery.routes import on_tap
from cogs.delivery.worker import delivers
from cogs.features.matches import changing
from cogs.features.matches.boards import Boards
from cogs.features.moderation import screens
from cogs.features.moderation.verbs import ModerationVerb
from cogs.features.privacy.screens import file_screens
from cogs.features.servers.actions import managed_guild
from cogs.kit.controls import SNOWFLAKE, Control


async def end(app: App, reply: Reply, match_id: int) -> None:
    managed_guild(reply)
    async with app[Boards].lock(match_id):
        ended = await app[MatchService].end(reply.caller, Ref(match_id))
        reply.saved, reply.match_id = True, match_id
        await app[Boards].redraw(ended)
        changing.carry_on(app, ended)
    await reply.send(screens.ended_screen(match_id), private=True)


@on_tap(ModerationVerb.CONFIRM_BAN)
async def confirm_ban(app: App, reply: Reply, control: Control) -> None:
    (user_id,) = control.fields(SNOWFLAKE)
    player = Human(int(user_id))
    stopped = await app[ModerationService].ban(managed_guild(reply), player)
    await reply.update(screens.banned_screen(player, stopped))


@on_tap(ModerationVerb.CONFIRM_VOID)
async def confirm_void(app: App, reply: Reply, control: Control) -> None:
    managed_guild(reply)
    voided = await app[VoidService].void(reply.caller, control.ref.latest)
    await reply.update(screens.voided_screen(voided))


async def export(app: App, reply: Reply) -> None:
    guild_id, limit = managed_guild(reply), reply.interaction.filesize_limit
    if not (await reply.look(private=True)).files:
        raise screens.CannotAttachHere
    files = await app[ExportService].export(guild_id, limit)
    for screen in file_screens(screens.EXPORTED, files, limit):
        await reply.send(screen, private=True)


@delivers(RERATE)
async def rerate(app: App, row: Row) -> None:
    await app[VoidService].rerate(row)
