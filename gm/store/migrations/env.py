"""Alembic's entry point. `gm.store.schema.migrate` supplies the connection."""

from alembic import context

from gm.store.tables import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
