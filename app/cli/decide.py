"""The commands that take a scenario: `decide` and `link`."""

import io
from typing import Any

import click

from ..bridge import core
from ..scenarios import reader
from .server import LOOPBACK
from .shared import DEFAULT_PORT, Chapter, Refused, chapter_argument, print_json, read_base_url

file_argument = click.argument("file", type=click.File("rb"), default="-")


@click.command()
@chapter_argument
@file_argument
@click.option(
    "--lines", is_flag=True, help="Read one scenario a line, and print one result a line."
)
@click.option("--explain", is_flag=True, help="Print the result with its trace and smallest fix.")
def decide(chapter: Chapter, file: io.BufferedReader, lines: bool, explain: bool) -> None:
    """Print the decision on a scenario, as JSON.

    FILE holds JSON or a JavaScript object. Without it, standard input is read. Whatever is tidied
    or left unused gets a note on standard error. The exit status is 0 for any decision, and 2 for
    unreadable input.

    With --lines, an unreadable line gives {"error": {...}} and a blank line gives a blank line.
    """
    if not lines:
        print_json(_answer(chapter, _read_file(chapter, file), explain), indent=2)
    elif not _decide_lines(chapter, file, explain):
        raise click.exceptions.Exit(Refused.exit_code)


@click.command()
@chapter_argument
@file_argument
@click.option(
    "--base-url",
    metavar="URL",
    default=f"http://{LOOPBACK}:{DEFAULT_PORT}",
    show_default=True,
    callback=read_base_url,
    help="The address of the lab that the link opens.",
)
def link(chapter: Chapter, file: io.BufferedReader, base_url: str) -> None:
    """Print the link to a scenario.

    FILE holds JSON or a JavaScript object. Without it, standard input is read.
    """
    scenario = chapter.tidy(_read_file(chapter, file))
    if not isinstance(scenario, dict):
        raise Refused("A link needs a scenario that is an object, in { and }.")
    token = core.formats.links.encode(
        {"kind": "scenario", "chapter": chapter.number, "scenario": scenario}
    )
    url = f"{base_url}/chapters/{chapter.number}?s={token}"
    length = f"{len(url):,} characters"
    if len(url) > core.formats.links.MAX_LENGTH:
        limit = f"{core.formats.links.MAX_LENGTH:,}"
        raise Refused(
            f"The link would have {length}; the limit is {limit}. Share the file instead."
        )
    if len(url) > core.formats.links.WARN_LENGTH:
        over = f"{core.formats.links.WARN_LENGTH:,}"
        click.echo(f"Warning: the link has {length}. Chat apps may cut one over {over}.", err=True)
    click.echo(url)


def _read_file(chapter: Chapter, file: io.BufferedReader) -> Any:
    try:
        return _read(chapter, file.read(reader.MAX_RAW_BYTES + 1), "Note")
    except reader.Unreadable as error:
        raise Refused(error.message) from error


def _read(chapter: Chapter, raw: bytes | str, lead: str) -> Any:
    reading = reader.read_scenario(chapter, raw)
    for note in reading.notes + _wrong_type_notes(chapter, reading.data):
        click.echo(f"{lead}: {note}", err=True)
    return reading.data


def _wrong_type_notes(chapter: Chapter, data: Any) -> list[str]:
    """Most chapters name such fields in the result. A lenient one would say nothing."""
    if not chapter.lenient:
        return []
    problems = core.model.inputs.typed(chapter.schema, chapter.tidy(data))[1]
    return [
        f"{core.model.paths.readable(problem.path)} has a value of the wrong type, "
        "which counts as blank."
        for problem in problems
        if problem.path and problem.reason == "wrong_type"
    ]


def _decide_lines(chapter: Chapter, file: io.BufferedReader, explain: bool) -> bool:
    """Answers each line as it arrives, and tells whether all could be read."""
    all_read = True
    try:
        for number, line in enumerate(reader.lines_of(file), 1):
            all_read &= _decide_line(chapter, line, number, explain)
    except reader.Unreadable as error:
        raise Refused(error.message) from error
    return all_read


def _decide_line(chapter: Chapter, line: bytes | str, number: int, explain: bool) -> bool:
    if not line.strip():
        click.echo(b"")
        return True
    try:
        scenario = _read(chapter, line, f"Note on input {number}")
    except reader.Unreadable as error:
        click.echo(f"Error in input {number}: {error.message}", err=True)
        print_json({"error": {"code": "unreadable", "message": error.message}})
        return False
    print_json(_answer(chapter, scenario, explain))
    return True


def _answer(chapter: Chapter, scenario: Any, explain: bool) -> dict[str, Any]:
    return core.explain.fix.explain(chapter, scenario) if explain else chapter.evaluate(scenario)
