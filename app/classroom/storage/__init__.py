"""Where classes are kept: SQLite in the data folder, or PostgreSQL. All SQL is in this package.

`errors`, `location`, `records` and `backup` do without SQLAlchemy, which is slow to load and
large. The rest is reached through `store.Store`, and is imported only once a class needs it.
"""
