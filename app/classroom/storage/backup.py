"""Copying the SQLite database out, while the lab may be writing to it, and back in.

No copy holds the key of the teacher, an assistant or a student, so none can bring back a replaced
key or an ended sign-in.
Each function may raise OSError or sqlite3.Error.
"""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from ..access.keys import KEY_SETTING, SIGNED_OUT

# Begins the name of a setting that holds the key and code of a student whom a restore took away.
_WAITING_LINK = "link "


class InUse(Exception):
    """Another program has the database open."""


def back_up(source: Path, target: Path) -> None:
    """The target appears whole or not at all."""
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".harness-lab-", suffix=".part")
    os.close(descriptor)
    partial = Path(name)
    try:
        with closing(_open(source)) as database, closing(_open(partial)) as copy:
            database.backup(copy)
            # So that the copy is one file, with no log beside it.
            copy.execute("PRAGMA journal_mode=DELETE")
            if (verdict := copy.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
            _leave_out_keys(copy)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def put_back(source: Path, target: Path) -> Path | None:
    """Replaces all that the target holds, and returns where that is kept. May raise InUse."""
    kept = _set_aside(target.resolve()) if target.exists() else None
    target.touch(mode=0o600)
    # Through SQLite it is one transaction, and the file keeps its owner and its links.
    with closing(_open(source)) as copy, closing(_open(target)) as database:
        copy.backup(database)
    return kept


def carry_over_links(present: Path, restored: Path) -> int:
    """Gives restored students the links that they have now. Returns how many are left without.

    Other links wait among the settings, in case this restore is undone.
    """
    links = []
    # It may be missing, damaged, or of a release that had no courses.
    with suppress(sqlite3.Error), closing(_open(present)) as database:
        links = database.execute("SELECT member, key, code FROM student_keys").fetchall()
        waiting = "SELECT name, value FROM settings WHERE name LIKE ?"
        for name, value in database.execute(waiting, [f"{_WAITING_LINK}%"]):
            links.append((name.removeprefix(_WAITING_LINK), *value.split()))
    with closing(_open(restored)) as copy:
        members = {id for (id,) in copy.execute("SELECT id FROM members")}
        copy.execute("BEGIN")
        for member, key, code in links:
            if member in members:
                insert = "INSERT INTO student_keys (member, key, code) VALUES (?, ?, ?)"
                copy.execute(insert, (member, key, code))
            else:
                insert = "INSERT INTO settings (name, value) VALUES (?, ?)"
                copy.execute(insert, (_WAITING_LINK + member, f"{key} {code}"))
        copy.execute("COMMIT")
        without = "SELECT count(*) FROM members WHERE id NOT IN (SELECT member FROM student_keys)"
        return int(copy.execute(without).fetchone()[0])


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the fault is in what a file holds, and not in the disk or a lock."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def _open(file: Path, seconds: float = 5) -> sqlite3.Connection:
    # With mode=rw, a missing file is not made.
    address = f"{file.absolute().as_uri()}?mode=rw"
    connection = sqlite3.connect(address, timeout=seconds, uri=True, isolation_level=None)
    connection.execute("PRAGMA fullfsync=ON")
    return connection


def _leave_out_keys(copy: sqlite3.Connection) -> None:
    # Fails on another program's database.
    copy.execute("SELECT 1 FROM alembic_version, rooms, students, answers LIMIT 0")
    copy.execute(
        "DELETE FROM settings WHERE name = ? OR name LIKE ? OR name LIKE ?",
        (KEY_SETTING, f"{SIGNED_OUT} %", f"{_WAITING_LINK}%"),
    )
    # An earlier release's database has neither.
    tables = "SELECT name FROM sqlite_master WHERE name IN ('student_keys', 'assistant_keys')"
    for (table,) in copy.execute(tables).fetchall():
        copy.execute(f"DELETE FROM {table}")
    # Or the keys would still be in the file's unused space.
    copy.execute("VACUUM")


def _set_aside(file: Path) -> Path:
    names = (file.with_name(f"before-restore-{number}.sqlite3") for number in count(1))
    kept = next(name for name in names if not name.exists())
    try:
        # SQLite leaves this mode only if nobody else has the file open. The lab sets it again.
        with closing(_open(file, seconds=0)) as database:
            database.execute("PRAGMA journal_mode=DELETE")
        back_up(file, kept)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise InUse from error
        if not is_damage(error):
            raise
        # It cannot be copied, but an expert may still get something out of it.
        for ending in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{file}{ending}").rename(f"{kept}{ending}")
    return kept
