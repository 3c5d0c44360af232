"""The commands `missions` and `play`."""

import io
from dataclasses import replace

import click

from ..missions.listing import listing
from ..missions.reading import Mission, NotInMission, engine, mission_named, settings_of
from ..scenarios import reader
from .inputs import answer_input, file_argument, lines_option
from .shared import Refused, print_json


@click.command()
def missions() -> None:
    """Print the missions and their settings, as JSON."""
    print_json(listing(), indent=2)


@click.command()
@click.argument("id")
@file_argument
@lines_option
def play(id: str, file: io.BufferedReader, lines: bool) -> None:
    """Play a mission with a harness, and print the run as JSON.

    FILE holds {"setting": "value"}; one that is left out has its default. Without FILE, standard
    input is read. The exit status is 0 for any run, won or lost, and 2 for unusable input.
    """
    try:
        mission = mission_named(id)
    except NotInMission as error:
        raise Refused(error.message) from error
    answer_input(file, lines, lambda raw: _run(mission, raw))


def _run(mission: Mission, raw: bytes | str) -> reader.Reading:
    reading = reader.read_text(raw)
    try:
        settings = settings_of(mission, reading.data)
    except NotInMission as error:
        raise reader.Unreadable(error.message) from error
    return replace(reading, data=engine.play_settings(mission, settings).plain())
