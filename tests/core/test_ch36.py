import pytest

from core import assess_harness_pattern_selection
from tests.cases import base_of


@pytest.mark.parametrize(
    ("pattern", "mode", "status"),
    [
        ("controlled_single_loop", "parallel", "stopped"),
        ("plan_execute", "not_requested", "stopped"),
        ("pipeline", "parallel", "stopped"),
        ("supervisor_worker", "not_requested", "stopped"),
        ("supervisor_worker", "parallel", "requires_approval"),
        ("event_driven", None, "requires_approval"),
    ],
)
def test_no_bigger_shape_is_ready(pattern, mode, status):
    card = base_of(36, pattern=pattern, concurrency__mode=mode)
    assert assess_harness_pattern_selection(card)["status"] == status


def test_a_wrong_type_is_not_read_as_a_blank():
    result = assess_harness_pattern_selection(base_of(36, execution__requested="no"))
    assert (result["problems"], result["next"]) == (["execution.requested"], None)
