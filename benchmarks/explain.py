"""How long a result, its trace and its smallest fix take, in every chapter."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median, quantiles
from typing import Any

from core.chapters import all_chapters
from core.explain import fix, trace
from core.model import limits
from core.model.chapter import Chapter
from core.model.examples import examples_of
from tests.cases import cases_of

from .hard_scenarios import hard_scenarios
from .targets import report

ORDINARY_MS = 20
HARD_MS = 250
FEW_ROWS = limits.MAX_ROWS // 10
# Linear growth shows as about ten, and quadratic growth as about a hundred.
GROWTH = 20


def milliseconds(work: Callable[[], object], runs: int) -> float:
    """The best of a few runs, since whatever else the machine does can only add time."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def ordinary_times(chapter: Chapter[Any]) -> list[float]:
    scenarios = [data for data, _ in cases_of(chapter.number)]
    scenarios = scenarios or [example.scenario for example in examples_of(chapter)]
    return [milliseconds(partial(fix.explain, chapter, data), runs=3) for data in scenarios]


def hard_times(chapter: Chapter[Any]) -> tuple[dict[str, float], int]:
    """Each hard scenario's time, and for how many of them no fix was found."""
    times, unfixed = {}, 0
    for name, data in hard_scenarios(chapter, limits.MAX_ROWS):
        limits.check_scenario(chapter.schema, data)
        unfixed += fix.explain(chapter, data)["fix"]["status"] == "not_found"
        times[name] = milliseconds(partial(fix.explain, chapter, data), runs=2)
    return times, unfixed


def growth(chapter: Chapter[Any]) -> float:
    """How much longer deciding and tracing take on ten times the rows.

    The fix is left out: its limit on work would flatter the larger size.
    """

    def total(rows: int) -> float:
        scenarios = [data for name, data in hard_scenarios(chapter, rows) if name.endswith("blank")]
        return sum(milliseconds(partial(traced, chapter, data), runs=3) for data in scenarios)

    return total(limits.MAX_ROWS) / total(FEW_ROWS)


def traced(chapter: Chapter[Any], data: Any) -> object:
    decision = trace.decide(chapter, data)
    return decision.result, decision.trace()


def main() -> int:
    print("            case files, ms       at the size limits, ms     growth")
    print(f"chapter    median   slowest    median   slowest   no fix    {FEW_ROWS} to 200 rows")
    ordinary: list[float] = []
    hard: dict[str, float] = {}
    growths = []
    for number, chapter in all_chapters().items():
        usual, (large, unfixed) = ordinary_times(chapter), hard_times(chapter)
        growths.append(growth(chapter))
        ordinary += usual
        hard |= {f"chapter {number}, {name}": took for name, took in large.items()}
        print(
            f"{number:7}{median(usual):10.2f}{max(usual):10.2f}{median(large.values()):10.1f}"
            f"{max(large.values()):10.1f}{f'{unfixed}/{len(large)}':>9}{growths[-1]:9.1f}x",
            flush=True,
        )
    slowest = max(hard, key=lambda name: hard[name])
    targets = (
        (f"99 in 100 of {len(ordinary)} cases, ms", quantiles(ordinary, n=100)[-1], ORDINARY_MS),
        (f"slowest at the limits ({slowest}), ms", hard[slowest], HARD_MS),
        ("steepest growth", max(growths), GROWTH),
    )
    return report(targets)


if __name__ == "__main__":
    raise SystemExit(main())
