import pytest

from core import assess_project_memory_graph
from core.chapters.ch33_project_memory.rules import CHAPTER
from core.explain.trace import decide
from tests.cases import base_of, with_changes


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"nodes.0.reviewed_at": "2026-99-99"}, "project_memory_graph_ready"),
        ({"nodes.0.reviewed_at": "２０２６-04-20"}, "incomplete_memory_node"),
        ({"nodes.0.source": None, "nodes.1.owner": None}, "stable_node_missing_source"),
        ({"relationships": [{}]}, "incomplete_link_contract"),
        ({"relationships.0.to": "gone", "relationships.1.to": None}, "relationship_target_missing"),
        ({"execution": None}, "project_memory_graph_ready"),
    ],
)
def test_dates_are_text_and_rows_are_read_in_turn(changes, code):
    assert assess_project_memory_graph(with_changes(base_of(33), changes))["code"] == code


def test_a_replacement_that_is_no_note_passes_with_a_remark():
    decision = decide(CHAPTER, with_changes(base_of(33), {"nodes.1.replacement": "gone"}))
    assert decision.check.status.good and decision.notes
    assert not decide(CHAPTER, base_of(33)).notes
