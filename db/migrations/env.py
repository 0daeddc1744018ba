"""Alembic runs this on the connection, and in the transaction, that ``db.revisions`` opened."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"], version_table="nttbot_version"
)
context.run_migrations()
