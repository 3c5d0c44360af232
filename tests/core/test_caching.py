from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from core.chapters import all_chapters
from core.exercises import making
from core.explain import checkpoint


def test_a_search_that_waits_at_a_checkpoint_holds_up_no_other_exercise():
    made = making.make(all_chapters()[37], "repair", 1, "waiting", "en")
    heavy, light, sizes = replace(made), replace(made), []
    with ThreadPoolExecutor(1) as pool:
        meanwhile = checkpoint.hook.set(
            lambda: sizes.append(pool.submit(lambda: light.repair.smallest.size).result(10))
        )
        try:
            smallest = heavy.repair.smallest
        finally:
            checkpoint.hook.reset(meanwhile)
    assert set(sizes) == {smallest.size}
    assert heavy.repair.smallest is smallest
