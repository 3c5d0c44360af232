"""A consistent copy of the SQLite database, made while the lab may be writing to it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path


def back_up(source: Path, target: Path) -> None:
    """The target appears whole or not at all. Raises OSError or sqlite3.Error."""
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".harness-lab-", suffix=".part")
    os.close(descriptor)
    partial = Path(name)
    try:
        with (
            closing(sqlite3.connect(f"{source.as_uri()}?mode=rw", uri=True)) as database,
            closing(sqlite3.connect(partial)) as copy,
        ):
            copy.execute("PRAGMA fullfsync=ON")
            database.backup(copy)
            # So that the copy is one file, with no log beside it.
            copy.execute("PRAGMA journal_mode=DELETE")
            if (verdict := copy.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
