"""What a server's managers do: settings, the theme, stuck matches and seasons."""

from collections.abc import Mapping
from typing import Any

from bot.features.matches.requests import Ref
from bot.features.matches.service import MatchService
from bot.features.matches.venue import Venue
from bot.features.servers.service import GuildService
from bot.render.theme import Theme
from bot.text import Text, lines
from cogs.delivery.app import App
from cogs.delivery.refusals import CannotPostThere, NeedsManageServer, NotEveryone
from cogs.delivery.reply import Interaction, Reply
from cogs.delivery.routes import on_tap
from cogs.features.matches import changing
from cogs.features.matches.boards import Boards
from cogs.features.matches.screens.threads import NO_THREADS_HERE, lacking_for_threads
from cogs.features.puzzles import actions as puzzles
from cogs.features.servers import screens
from cogs.features.servers.verbs import ServerVerb
from cogs.features.tournaments import champion_role
from cogs.kit.controls import COUNT, Control


def manages(interaction: Interaction) -> bool:
    allowed = interaction.permissions
    return interaction.guild_id is not None and (allowed.manage_guild or allowed.administrator)


def managed_guild(reply: Reply) -> int:
    """The server's id, if the caller may manage it."""
    if not manages(reply.interaction):
        raise NeedsManageServer
    return reply.caller.guild_id


async def change_settings(app: App, reply: Reply, changes: Mapping[str, Any]) -> None:
    guild_id = managed_guild(reply)
    if changes.get("puzzle_role_id") == guild_id:  # The id of @everyone.
        raise NotEveryone
    if changes.get("champion_role_id") == guild_id:
        changes = {**changes, "champion_role_id": None}
    elif role_id := changes.get("champion_role_id"):
        champion_role.require_fit(reply.interaction.user, role_id)
    channel_id = changes.get("puzzle_channel_id", reply.settings.puzzle_channel_id)
    rights = await puzzles.posting_rights(app, guild_id, channel_id) if channel_id else None
    if changes.get("puzzle_channel_id") and not (rights and rights.embed_links):
        raise CannotPostThere
    reply.settings = await app[GuildService].set(guild_id, **changes)
    can_post, can_ping = rights is not None, puzzles.can_ping(app, reply.settings, guild_id)
    screen = screens.settings_screen(reply.settings, app.services.limits, can_post, can_ping)
    if reply.settings.threads and (warning := _against_threads(app, reply.caller.venue)):
        screen.content = warning
    role_id = reply.settings.champion_role_id
    if role := champion_role.within_reach(app.client, guild_id, role_id):
        if objection := champion_role.objection(role):
            screen.content = lines(screen.content, objection.words)
    elif role_id:
        screen.content = lines(screen.content, screens.ROLE_OUT_OF_REACH)
    await reply.send(screen, private=True)


def _against_threads(app: App, venue: Venue) -> Text | None:
    if not app.threads.fit_in(venue):
        return NO_THREADS_HERE
    missing = app.threads.missing(venue)
    return lacking_for_threads(missing) if missing else None


async def set_theme(app: App, reply: Reply, theme: Theme) -> None:
    reply.settings = await app[GuildService].set(managed_guild(reply), theme=theme)
    await reply.send(screens.theme_screen(theme, new=True), private=True)


async def recolour(app: App, reply: Reply, colours: dict[str, str]) -> None:
    reply.settings = await app[GuildService].recolour(managed_guild(reply), colours)
    await reply.send(screens.theme_screen(reply.settings.theme, new=True), private=True)


async def end(app: App, reply: Reply, match_id: int) -> None:
    managed_guild(reply)
    async with app[Boards].lock(match_id):
        ended = await app[MatchService].end(reply.caller, Ref(match_id))
        reply.saved, reply.match_id = True, match_id
        await app[Boards].redraw(ended)
        changing.carry_on(app, ended)
    await reply.send(screens.ended_screen(match_id), private=True)


async def ask_to_end_season(reply: Reply) -> None:
    managed_guild(reply)
    await reply.send(screens.season_question_screen(reply.settings.season), private=True)


@on_tap(ServerVerb.CONFIRM_SEASON)
async def confirm_season(app: App, reply: Reply, control: Control) -> None:
    (season,) = control.fields(COUNT)
    settings = await app[GuildService].end_season(managed_guild(reply), int(season))
    await reply.update(screens.new_season_screen(settings.season))
