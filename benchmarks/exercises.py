"""How long it takes to make one exercise, and a set of 100."""

import time
from itertools import product
from statistics import median

from core.chapters import all_chapters
from core.exercises import KINDS, LEVELS, making
from core.model.examples import examples_of

from .targets import report

ONE_MS = 20
SET_MS = 2_000
SEEDS = 10


def since(start: float) -> float:
    return 1000 * (time.perf_counter() - start)


def main() -> int:
    chapters = list(all_chapters().values())
    start = time.perf_counter()
    making.make_many(chapters, KINDS, LEVELS, 100, "cold", "en")
    sets = {"all chapters, in a process that has made none": since(start)}

    print(
        f"median ms {''.join(f'{kind:>9}' for kind in KINDS)}   evaluations each   set of 100, ms"
    )
    every: list[float] = []
    for chapter in chapters:
        times: dict[str, list[float]] = {kind: [] for kind in KINDS}
        for kind, level, seed in product(KINDS, LEVELS, range(SEEDS)):
            start = time.perf_counter()
            making.make(chapter, kind, level, str(seed), "en")
            times[kind].append(since(start))
        own = [took for kind in KINDS for took in times[kind]]
        every += own
        for kind in KINDS:
            start = time.perf_counter()
            making.make_many([chapter], [kind], LEVELS, 100, "set", "en")
            sets[f"chapter {chapter.number}, {kind}"] = since(start)
        start = time.perf_counter()
        for _ in range(100):
            chapter.evaluate(examples_of(chapter)[0].scenario)
        evaluations = median(own) / (since(start) / 100)
        slowest_set = max(sets[f"chapter {chapter.number}, {kind}"] for kind in KINDS)
        medians = "".join(f"{median(times[kind]):9.2f}" for kind in KINDS)
        print(f"{chapter.number:9} {medians}{evaluations:19.0f}{slowest_set:17.0f}", flush=True)

    slowest = max(sets, key=lambda name: sets[name])
    targets = (
        (f"one exercise, the median of {len(every)}, ms", median(every), ONE_MS),
        (f"the slowest set of 100 ({slowest}), ms", sets[slowest], SET_MS),
    )
    return report(targets)


if __name__ == "__main__":
    raise SystemExit(main())
