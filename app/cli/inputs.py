"""A command's input: one in a file, or one on each line."""

import io
from collections.abc import Callable
from typing import Any, TypeVar

import click

from ..scenarios import reader
from .shared import Refused, print_json

Result = TypeVar("Result")
# Gives a result and notes on what was tidied. Raises Unreadable.
Read = Callable[[bytes | str], tuple[Result, list[str]]]

file_argument = click.argument("file", type=click.File("rb"), default="-")
lines_option = click.option(
    "--lines", is_flag=True, help="Read one input a line, and print one result a line."
)


def read_file(file: io.BufferedReader, read: Read[Result]) -> Result:
    try:
        result, notes = read(file.read(reader.MAX_RAW_BYTES + 1))
    except reader.Unreadable as error:
        raise Refused(error.message) from error
    for note in notes:
        click.echo(f"Note: {note}", err=True)
    return result


def answer_input(file: io.BufferedReader, lines: bool, read: Read[Any]) -> None:
    """Prints the result as JSON. With `lines`, it answers each line as it arrives."""
    if not lines:
        print_json(read_file(file, read), indent=2)
        return
    all_read = True
    try:
        for number, line in enumerate(reader.lines_of(file), 1):
            all_read &= _answer_line(line, number, read)
    except reader.Unreadable as error:
        raise Refused(error.message) from error
    if not all_read:
        raise click.exceptions.Exit(Refused.exit_code)


def _answer_line(line: bytes | str, number: int, read: Read[Any]) -> bool:
    if not line.strip():
        click.echo(b"")
        return True
    try:
        result, notes = read(line)
    except reader.Unreadable as error:
        click.echo(f"Error in input {number}: {error.message}", err=True)
        print_json({"error": {"code": "unreadable", "message": error.message}})
        return False
    for note in notes:
        click.echo(f"Note on input {number}: {note}", err=True)
    print_json(result)
    return True
