from core.chapters.ch13_retrieval.rules import CHAPTER, assess_retrieval_evidence
from core.explain.fix import smallest_fix
from core.explain.trace import decide
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


def test_the_order_of_the_selection_decides_which_fault_is_reported():
    scenario = EXAMPLES["first_fault_wins"]
    turned = with_changes(scenario, {"selection.candidateIds": ["post", "study", "bylaw"]})
    results = map(assess_retrieval_evidence, (scenario, turned))
    assert [(result["code"], result["candidateId"]) for result in results] == [
        ("citation_missing", "bylaw"),
        ("source_kind_not_allowed", "post"),
    ]


def test_the_trace_shows_the_fault_that_an_earlier_one_hides():
    steps = decide(CHAPTER, EXAMPLES["first_fault_wins"]).steps
    hidden = [(step.check.id, step.row_label) for step in steps if step.state == "also"]
    assert hidden == [("source_kind_not_allowed", "post")]


def test_a_hit_that_is_not_chosen_is_not_checked_even_if_it_is_cited():
    changes = {
        "candidates.2": {"id": "post"},
        "selection.citedCandidateIds": ["bylaw", "study", "post", "leaflet"],
    }
    result = assess_retrieval_evidence(with_changes(EXAMPLES["two_sources"], changes))
    assert result["selectedCandidateIds"] == ["bylaw", "study"]


def test_any_text_counts_as_an_address():
    scenario = with_changes(EXAMPLES["no_location"], {"candidates.1.url": "ask the librarian"})
    assert assess_retrieval_evidence(scenario)["status"] == "allowed"


def test_a_blog_is_dropped_rather_than_relabelled_or_permitted():
    fix = smallest_fix(decide(CHAPTER, EXAMPLES["one_source_too_many"]))
    assert [(edit.verb, edit.path, edit.value) for edit in fix.edits] == [
        ("remove", "selection.candidateIds", "post")
    ]
