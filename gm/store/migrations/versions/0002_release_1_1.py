"""Release 1.1. Every new column may be null or has a default, which the rows of 1.0 take."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _add_flag(table: str, name: str) -> None:
    op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))


def upgrade() -> None:
    _add_flag("forms", "revoked")
    _add_flag("outbox", "revoked")
    _add_flag("inbox", "pruned")
    _add_flag("outbox", "pruned")
    op.add_column("requests", sa.Column("new_address", sa.Text(), nullable=True))
    op.add_column("requests", sa.Column("partner", sa.Text(), nullable=True))
    op.add_column("forms", sa.Column("suggestions", sa.LargeBinary(), nullable=True))
    op.add_column("outbox", sa.Column("token", sa.Text(), nullable=True))
    op.create_index(op.f("ix_outbox_token"), "outbox", ["token"])
    op.add_column("outbox", sa.Column("passes_on", sa.Text(), nullable=True))
    op.add_column("managers", sa.Column("last_heard", sa.DateTime(), nullable=True))
    op.add_column("requests", sa.Column("held_mail", sa.Text(), nullable=True))
    op.add_column("inbox", sa.Column("remarks", sa.LargeBinary(), nullable=True))
    _add_flag("leagues", "last_season")
    op.add_column("leagues", sa.Column("ended", sa.DateTime(), nullable=True))
    op.add_column("turns", sa.Column("edits", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("turns", sa.Column("redacted_digest", sa.Text(), nullable=True))
    _add_flag("managers", "full_report")
    op.add_column(
        "managers", sa.Column("reports_sent", sa.Integer(), nullable=False, server_default="0")
    )
