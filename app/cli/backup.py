"""`harness-lab backup FILE`: copy the classes, even while the lab runs."""

import sqlite3
from pathlib import Path

import click

from ..classroom.storage.backup import back_up
from ..classroom.storage.location import Location


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy all classes to FILE, even while the lab runs."""
    location = Location.configured()
    if location.url:
        raise click.ClickException("The classes are in PostgreSQL. Back them up with pg_dump.")
    if not location.is_set_up:
        raise click.ClickException(f"There is nothing to back up: {location} does not exist.")
    try:
        if file.exists():
            raise click.ClickException(f"{file} exists already. Choose another name.")
        back_up(location.file, file)
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise click.ClickException(f"No backup was made in {file}: {reason}.") from error
    click.echo(f"Copied {location} to {file}. It holds students' names and the teacher's key.")
    click.echo("After restoring it, run: harness-lab teacher-key --replace")
