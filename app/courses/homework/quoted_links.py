"""The lab's own links in a written answer, so that a marker can follow and compare them."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress

from ...common.reader import Unreadable
from ...common.reader.pasted_link import same_link_here
from ...web.addresses import Link

# It ends with its token, so the punctuation after it stays text.
_ADDRESS = re.compile(r"(https?://[!-~]{1,300}?[?&]s=[\w-]+)", re.ASCII)
_MOST_LINKS = 20


def texts_and_links(text: str) -> list[str | Link]:
    """Each link leads to this copy of the lab, whatever host it names. Any other stays text."""
    pieces: list[str | Link] = [*_ADDRESS.split(text, _MOST_LINKS)]
    for place in range(1, len(pieces), 2):
        with suppress(Unreadable):
            if (link := same_link_here(str(pieces[place]))).fits:
                pieces[place] = link
    return pieces


def sharing_a_link(texts: Mapping[str, str]) -> dict[str, set[str]]:
    """For each writer, the others who give one of the same links."""
    givers: dict[str, set[str]] = defaultdict(set)
    others: dict[str, set[str]] = defaultdict(set)
    for writer, text in texts.items():
        for link in texts_and_links(text):
            if isinstance(link, Link):
                givers[link.token].add(writer)
    for writers in givers.values():
        for writer in writers:
            others[writer] |= writers - {writer}
    return others
