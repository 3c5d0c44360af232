import pytest

import core
from tests.cases import CHAPTERS, cases_of, chapter_id

IN_THE_BOOK = 47
EVALUATORS = {module: getattr(core, name) for name, module in core.EVALUATOR_MODULES.items()}


def part_of(actual, expected):
    """The part of the result that the case speaks of."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: part_of(actual[key], expected[key]) for key in expected if key in actual}
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return [part_of(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


@pytest.mark.parametrize(
    "chapter", [c for c in CHAPTERS if c.number <= IN_THE_BOOK], ids=chapter_id
)
def test_every_case_holds(chapter):
    cases, evaluate = cases_of(chapter.number), EVALUATORS[f"{chapter.package}.rules"]
    assert len(cases) >= 40
    for data, expected in cases:
        assert part_of(evaluate(data), expected) == expected, data
