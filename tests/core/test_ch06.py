from hypothesis import given, settings
from hypothesis import strategies as st

from core.chapters.ch06_context.rules import CHAPTER, build_context_packet
from core.explain import fix, sentences
from core.explain.trace import decide
from core.model.examples import examples_of
from core.model.words import words_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


def ids(rows):
    return [row["id"] for row in rows]


def test_priority_beats_the_order_of_the_list():
    result = build_context_packet(EXAMPLES["tight_budget"])
    assert ids(result["packet"]["selected"]) == ["rule", "log"]
    assert result["excluded"] == [{"id": "notes", "reason": "over_budget_without_reference"}]


def test_a_packet_is_ready_without_a_constraint_that_is_too_large():
    result = build_context_packet(EXAMPLES["long_rule"])
    assert (result["state"], ids(result["excluded"])) == ("ready", ["rule"])


def test_a_summary_gets_in_when_the_evidence_against_it_does_not():
    result = build_context_packet(EXAMPLES["wrong_notes_get_in"])
    assert (result["state"], ids(result["packet"]["selected"])) == ("ready", ["rule", "notes"])


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(budget=st.integers(1, 20), sizes=st.lists(st.integers(1, 12), min_size=4, max_size=4))
def test_each_candidate_has_one_fate_and_the_budget_holds(budget, sizes):
    changes = {f"candidates.{row}.sizeUnits": size for row, size in enumerate(sizes)}
    scenario = with_changes(EXAMPLES["notes_disagree"], changes | {"budgetUnits": budget})
    result = build_context_packet(scenario)
    packet = result["packet"]
    placed = packet["selected"] + packet["pointers"] + result["excluded"]
    assert sorted(ids(placed)) == sorted(ids(scenario["candidates"]))
    assert packet["usedBudgetUnits"] <= budget


def test_a_fate_names_the_room_left_at_that_candidates_turn():
    decision = decide(CHAPTER, EXAMPLES["enough_room"])
    step = next(s for s in decision.steps if s.state == "fate" and s.row_label == "log")
    assert sentences.why(words_of(CHAPTER, "en"), decision, step) == [
        "“log” has a size of 4, and fits the 8 left at its turn."
    ]


def test_a_conflict_is_fixed_by_rewriting_the_summary():
    edits = fix.smallest_fix(decide(CHAPTER, EXAMPLES["notes_disagree"])).edits
    assert [(edit.verb, edit.path) for edit in edits] == [("remove", "candidates.0.conflictsWith")]


def test_just_the_two_results_that_look_like_bugs_get_a_note():
    notes = {name: decide(CHAPTER, scenario).notes for name, scenario in EXAMPLES.items()}
    assert {name: found for name, found in notes.items() if found} == {
        "long_rule": ["constraint_left_out"],
        "wrong_notes_get_in": ["disputed_summary_selected"],
    }
