"""Storage: one set of queries for SQLite and PostgreSQL."""
