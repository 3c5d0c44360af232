import pytest

import core
from tests.cases import cases_of

EVALUATORS = {
    5: core.assemble_instruction_packet,
    6: core.build_context_packet,
    7: core.decide_memory_record,
    8: core.evaluate_skill_selection,
    11: core.assess_tool_invocation,
    12: core.assess_environment_access,
    13: core.assess_retrieval_evidence,
    14: core.assess_human_approval_route,
    17: core.assess_evaluation_spec,
    37: core.assess_memory_skill_boundary,
}


def part_of(actual, expected):
    """The part of the result that the case speaks of."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: part_of(actual[key], expected[key]) for key in expected if key in actual}
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return [part_of(*pair) for pair in zip(actual, expected, strict=True)]
    return actual


@pytest.mark.parametrize("number", EVALUATORS)
def test_every_case_holds(number):
    cases = cases_of(number)
    assert len(cases) >= 40
    for data, expected in cases:
        assert part_of(EVALUATORS[number](data), expected) == expected, data
