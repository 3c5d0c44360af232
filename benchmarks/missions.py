"""`python3 run.py bench missions`: playing all the days, the page's update, and the front door.

Each figure is a median, for the mission's slowest harness. An update is the form's POST and the
page that it leads to, from a real server. The exit code is 1 if a target is missed.
"""

import asyncio
import sys
import time
from contextlib import closing
from statistics import median
from typing import Any
from urllib.parse import urlencode

from core.missions import all_missions
from core.missions.engine import Mission, Settings, play_settings

from .load import Connection, request
from .pages import first_visit_kb
from .real_server import RealServer, real_server
from .targets import report

REPEATS = 15


def play_ms(mission: Mission[Any], settings: Settings) -> float:
    start = time.perf_counter()
    play_settings(mission, settings)
    return 1000 * (time.perf_counter() - start)


async def update_ms(lab: RealServer, mission: Mission[Any], settings: Settings) -> float:
    longest = max(play_settings(mission, settings).days, key=lambda day: len(day.entries))
    form = urlencode({**settings, "day": longest.id}).encode()
    times = []
    with closing(await Connection.open(lab.port)) as connection:
        for _ in range(REPEATS):
            start = time.perf_counter()
            sent = await connection.send(request(f"/missions/{mission.id}", form))
            await connection.fetch(request(sent.headers("Location")[0].partition("#")[0]))
            times.append(1000 * (time.perf_counter() - start))
    return median(times)


async def measure(lab: RealServer) -> int:
    print(f"{'mission':<22}{'harnesses':>10}{'all days, ms':>14}{'update, ms':>12}")
    plays, updates = [], []
    for mission in all_missions().values():
        harnesses = list(mission.harnesses())
        slowest = max(harnesses, key=lambda each: min(play_ms(mission, each) for _ in range(2)))
        plays.append(median(play_ms(mission, slowest) for _ in range(REPEATS)))
        updates.append(await update_ms(lab, mission, slowest))
        print(f"{mission.id:<22}{len(harnesses):>10}{plays[-1]:>14.1f}{updates[-1]:>12.1f}")
    return report(
        [
            ("all the days of the slowest mission, ms", max(plays), 20),
            ("the slowest page's update, ms", max(updates), 40),
            ("a first visit to the home page, KB", await first_visit_kb(lab, "/"), 60),
        ]
    )


if __name__ == "__main__":
    with real_server() as server:
        sys.exit(asyncio.run(measure(server)))
