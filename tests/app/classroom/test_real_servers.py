"""The classroom benchmark's checks, on a small class. Nothing here is timed."""

import asyncio

from benchmarks import classroom
from benchmarks.classroom_lesson import lesson
from benchmarks.real_server import real_server


def test_no_confirmed_answer_is_lost_when_the_server_is_killed(monkeypatch):
    monkeypatch.setattr(classroom, "BURST_SECONDS", 0.2)
    assert asyncio.run(classroom.kill(40, speed=10))


def test_two_servers_on_one_postgresql_give_the_same_totals(monkeypatch, postgresql_url):
    monkeypatch.setattr(classroom, "BURST_SECONDS", 0.2)
    assert asyncio.run(classroom.pair(20, postgresql_url, speed=10))


def test_the_benchmark_would_notice_a_lost_answer():
    async def lose_one(server):
        async with lesson([server], 3, speed=10) as held:
            await held.step(1, "first")
            await held.vote(0)
            before = await held.lost()
            held.students[0].confirmed["1", "2"] = "never sent"
            return before, await held.lost(), held.log.errors

    with real_server() as server:
        assert asyncio.run(lose_one(server)) == (0, 1, [])
        assert server.output().count("key=") == 1
