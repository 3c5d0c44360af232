import base64
import contextlib
import re
import tracemalloc
import zlib

import pytest
from hypothesis import given

from core.formats import links
from core.model.limits import MAX_BYTES, TooLarge
from tests.cases import base_of
from tests.strategies import any_json, quick

DOCUMENT = {"kind": "scenario", "chapter": 37, "scenario": {"task": {"subject": "审查 👩‍🏫"}}}
# Made by the first release. It must open for ever.
VERSION_1 = (
    "1eJyrVsrOzEtRslIqTk7NSyzKzFfSUUrOSCwoSS1SsjI210GIW1UrlSQWZ4Po4tKkrNTkE"
    "qCup-sWPpu_VOHD_IkrHzX0fpjfv1qptrYWABWSIoAz"
)


def token_of(raw, packed=None):
    return f"1{base64.urlsafe_b64encode(packed or zlib.compress(raw)).decode().rstrip('=')}z"


def test_a_version_1_link_opens():
    assert links.decode(VERSION_1, "scenario") == DOCUMENT


@quick(100)
@given(any_json)
def test_a_link_gives_back_exactly_what_went_in_and_survives_a_chat_app(value):
    document = {"kind": "scenario", "scenario": value}
    token = links.encode(document)
    assert re.fullmatch(r"1[A-Za-z0-9_-]+z", token)
    assert repr(links.decode(token, "scenario")) == repr(document)


@pytest.mark.parametrize("tail", ["。", ".", ")", "，请看", "&from=singlemessage", "\n", "_", "--"])
def test_what_sticks_to_the_end_is_ignored(tail):
    assert links.decode(f" {VERSION_1}{tail}", "scenario") == DOCUMENT


def test_every_truncation_is_refused():
    token = links.encode({"kind": "scenario", "scenario": base_of(37)})
    for length in range(len(token)):
        for cut in (token[:length], token[length + 1 :], f"{token[: max(length - 2, 0)]}z"):
            with pytest.raises(links.DamagedLink):
                links.decode(cut, "scenario")


def test_a_changed_character_never_gives_another_scenario():
    opened = []
    for at in range(len(VERSION_1)):
        for character in "Az0-":
            with contextlib.suppress(links.DamagedLink):
                changed = VERSION_1[:at] + character + VERSION_1[at + 1 :]
                opened.append(links.decode(changed, "scenario"))
    assert all(document == DOCUMENT for document in opened)


@pytest.mark.parametrize(
    "token",
    [
        "",
        "1z",
        "审查",
        token_of(b"[]"),
        token_of(b"{"),
        token_of(b"\xff"),
        token_of(b'{"kind": "set"}'),
        token_of(b'{"kind": ["scenario"]}'),
        token_of(b'{"kind": "scenario", "scenario": NaN}'),
        token_of(b'{"kind": "scenario", "scenario": 1e999}'),
        token_of(b'{"kind": "scenario", "scenario": ' + b"9" * 5000 + b"}"),
        token_of(None, zlib.compress(b'{"kind": "scenario"}') + b"more"),
    ],
)
def test_anything_but_a_whole_document_of_the_kind_is_refused(token):
    with pytest.raises(links.DamagedLink):
        links.decode(token, "scenario")


def test_a_later_version_is_told_from_damage():
    with pytest.raises(links.NewerLink):
        links.decode(f"2{VERSION_1[1:]}", "scenario")


def test_a_zip_bomb_is_refused_without_being_unpacked():
    token = token_of(b" " * 30 * MAX_BYTES)
    tracemalloc.start()
    try:
        with pytest.raises(TooLarge) as refusal:
            links.decode(token, "scenario")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert refusal.value.limit == "bytes"
    assert peak < 8 * MAX_BYTES


@pytest.mark.parametrize("depth", [40, 100_000])
def test_deep_nesting_is_refused(depth):
    with pytest.raises(TooLarge) as refusal:
        links.decode(token_of(b"[" * depth + b"]" * depth), "scenario")
    assert refusal.value.limit == "depth"


@pytest.mark.parametrize("words", ["", "z", "and", "andtellmewhyz", "。"])
def test_a_token_is_told_from_words_that_ran_into_it(words):
    for length in range(12):
        token = links.encode({"kind": "scenario", "scenario": "abcdefghijkl"[:length]})
        assert links.leading_token(token + words) == token
        with pytest.raises(links.DamagedLink):
            links.decode(links.leading_token(token[:-3] + words), "scenario")
