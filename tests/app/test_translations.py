import re
from functools import cache
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from app.web.i18n import CATALOGUES, catalogue

ROOT = Path(__file__).parents[2]
SOURCES = (("python", "app/**/*.py"), ("jinja2.ext:babel_extract", "templates/**/*.*"))
SOURCES += (("jinja2.ext:babel_extract", "core/chapters/*/*.html"),)


@cache
def messages_in_use():
    return {
        message
        for method, pattern in SOURCES
        for path in ROOT.glob(pattern)
        for _, message, _, _ in extract_from_file(method, path, options={"silent": "false"})
    }


def test_every_message_has_a_translation():
    assert len(messages_in_use()) > 50
    assert sorted(m for m in messages_in_use() if not catalogue("zh").get(m)) == []


def test_every_translation_is_in_use():
    assert sorted(set(catalogue("zh")) - messages_in_use()) == []


def test_translations_keep_their_placeholders():
    placeholder = re.compile(r"%\(\w+\)[sd]")
    for message, translation in catalogue("zh").items():
        assert set(placeholder.findall(message)) == set(placeholder.findall(translation)), message


@pytest.mark.parametrize("path", sorted(CATALOGUES.glob("zh/*.po")), ids=lambda path: path.name)
def test_no_catalogue_overrules_another(path):
    with path.open("rb") as file:
        for entry in read_po(file):
            assert not entry.id or catalogue("zh")[entry.id] == entry.string, entry.id
