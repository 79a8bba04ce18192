"""Alembic runs this file, with the connection that `upgrade` has given it."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table="format")
context.run_migrations()
