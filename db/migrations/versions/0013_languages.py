"""Languages. The servers that are already stored stay English until a manager chooses."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    for name in ("guilds", "preferences", "matches", "problems"):
        op.add_column(name, sa.Column("language", sa.Text()))
    for name in ("guilds", "preferences"):
        op.add_column(name, sa.Column("locale", sa.Text()))
    _keep_servers_english()


def _keep_servers_english() -> None:
    """One with only the commands installed may have matches, and no row of its own."""
    guilds = sa.table("guilds", sa.column("guild_id"), sa.column("language"))
    inspector = sa.inspect(op.get_bind())
    for name in inspector.get_table_names():
        if any(column["name"] == "guild_id" for column in inspector.get_columns(name)):
            guild_id = sa.table(name, sa.column("guild_id")).alias("other").c.guild_id
            known = sa.exists().where(guilds.c.guild_id == guild_id)
            unknown = sa.select(guild_id).distinct().where(guild_id > sa.text("0"), ~known)
            op.execute(guilds.insert().from_select(["guild_id"], unknown))
    op.execute(guilds.update().values(language="en"))
