"""``/ntt-admin``: a server's settings and seasons."""

from typing import Any

from bot.text import msg
from cogs.delivery.reply import Reply
from cogs.delivery.slash import Group, in_admin
from cogs.features.servers import actions
from cogs.features.servers.options import all_options


@in_admin
def add_to(group: Group) -> None:
    app = group.app
    options = all_options().values()

    @group.subcommand(
        "settings", msg("Show or change this server's settings"), *options, private=True
    )
    async def settings(reply: Reply, **values: Any) -> None:
        given = {name: value for name, value in values.items() if value is not None}
        await actions.change_settings(app, reply, given)
        await reply.send(await actions.settings_page(app, reply), private=True)

    @group.subcommand(
        "season", msg("Archive the leaderboards and start a new season"), private=True
    )
    async def season(reply: Reply) -> None:
        await actions.ask_to_end_season(reply)
