"""The benchmarks measure what they say. Nothing here is timed."""

import asyncio
import subprocess
import sys

import pytest

from benchmarks.load import Connection, Failed, load, percentile, request
from benchmarks.page_inputs import marked_scenarios, numbered, posted_form, with_rows
from benchmarks.pages import BARE
from benchmarks.real_server import ROOT, real_server
from core.chapters import all_chapters
from core.model.limits import compact_json


def test_the_client_counts_every_answer_and_fails_on_a_wrong_one():
    with real_server(command=BARE) as bare:
        asked = [request("/100000"), request("/0"), request("/5", b"a=1")] * 10
        result = asyncio.run(load(bare.port, asked, 4, 60))
        assert (len(result.latencies), result.body_bytes) == (30, 1_000_050)
        with pytest.raises(Failed, match="GET /absent was answered with 404"):
            asyncio.run(load(bare.port, [*asked, request("/absent")], 4, 60))


def test_the_client_fails_when_the_server_goes_away():
    async def ask_across_a_kill(bare):
        connection = await Connection.open(bare.port)
        await connection.fetch(request("/1"))
        bare.process.kill()
        bare.process.wait()
        await connection.send(request("/1"))

    with real_server(command=BARE) as bare, pytest.raises(Failed, match="connection"):
        asyncio.run(ask_across_a_kill(bare))


def test_percentile():
    assert percentile(range(100, 0, -1), 0.99) == 99
    assert percentile([7], 0.5) == 7


@pytest.mark.parametrize("chapter", all_chapters().values(), ids=all_chapters())
def test_scenarios_are_nearly_all_different_and_grown_ones_are_valid(chapter):
    scenarios = marked_scenarios(chapter) * 20
    different = {compact_json(numbered(each, number)) for number, each in enumerate(scenarios)}
    assert len(different) > 0.8 * len(scenarios)
    if grown := with_rows(chapter, 200):
        assert chapter.read(grown)[1] == []


def test_a_form_is_posted_as_a_browser_posts_it():
    page = """<meta charset=utf-8><input name=outside><form id=scenario>
        <input name=a value="审 1"><input type=radio name=b value=x>
        <input type=radio name=b value=y checked><textarea name=c>\nline</textarea>
        <select name=d><option value=1><option value=2 selected></select><button name=e>"""
    assert posted_form(page.encode()) == b"a=%E5%AE%A1+1&b=y&c=line&d=2"


def test_the_pages_benchmark_runs():
    command = [sys.executable, "-m", "benchmarks.pages", "5", "--rounds=1", "--requests=8"]
    output = subprocess.check_output(command, cwd=ROOT, text=True, timeout=120)
    for figure in ("page: median", "update: median", "first visit", "idle memory", "200:"):
        assert figure in output
