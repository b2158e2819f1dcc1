"""SQLAlchemy tables and queries, and their Alembic migrations."""
