from core.chapters import all_chapters
from core.explain import sentences
from core.explain.trace import Loop, decide
from core.model.words import words_of
from tests.cases import base_of


def decision_of(number, **changes):
    return decide(all_chapters()[number], base_of(number, **changes))


def states(steps):
    return {step.check.id: step.state for step in steps}


def rows_of(decision):
    (loop,) = (part for part in decision.outline() if isinstance(part, Loop))
    return loop.rows


def test_checks_are_passed_then_one_decides_and_a_later_one_would_have_too():
    decision = decision_of(5, conflictPolicy__detectedTypes=["new"], outputContract=None)
    assert list(states(decision.steps).items()) == [
        ("invalid_input", "passed"),
        ("unclear_source", "passed"),
        ("unknown_conflict_policy", "decided"),
        ("scope_conflict", "unreached"),
        ("missing_output_contract", "also"),
        ("assembled", "unreached"),
    ]


def test_only_the_fields_at_fault_are_blamed():
    step = decision_of(5, taskBrief__kind="deploy").deciding
    assert step.fields == ["taskBrief.kind", "projectRules.allowedTaskKinds"]
    assert "taskBrief.scope" in step.reads


def test_nothing_past_a_good_exit_would_have_stopped_the_scenario():
    decision = decision_of(14, action__effect="read_only", approval=None, action__id="")
    assert decision.check.id == "action_card_incomplete"
    assert "also" not in states(decision.steps).values()


def test_invalid_input_stops_at_the_gate():
    decision = decision_of(6, candidates__2__kind="rumour", budgetUnits="ten")
    assert decision.deciding.fields == ["budgetUnits", "candidates.2.kind"]
    assert [problem.reason for problem in decision.problems] == ["wrong_type", "not_listed"]
    assert {step.state for step in decision.steps[1:]} == {"unreached"}
    assert rows_of(decision) == []


def test_each_row_goes_through_the_inner_checks_before_the_next():
    decision = decision_of(13, candidates__0__url="", candidates__1__sourceKind="blog")
    first, second = rows_of(decision)
    assert states(first)["source_location_missing"] == "decided"
    assert states(second)["source_kind_not_allowed"] == "also"
    assert (first[0].row_label, second[0].row_label) == ("bylaw", "study")


def test_each_row_of_a_table_that_decides_nothing_has_one_fate():
    rows = rows_of(decision_of(6))
    assert len(rows) == len(base_of(6)["candidates"])
    assert all(list(states(row).values()).count("fate") == 1 for row in rows)


def test_a_step_as_plain_data():
    trace = decision_of(13, candidates__1__url="").trace()
    assert next(step for step in trace if step["state"] == "decided") == {
        "check": "source_location_missing",
        "status": "needs_evidence",
        "code": "source_location_missing",
        "state": "decided",
        "reads": ["candidates.1.url"],
        "fields": ["candidates.1.url"],
        "row": {"table": "picks", "index": 1, "name": "study"},
    }


def test_why_names_the_learners_own_value_braces_and_all():
    decision = decision_of(5, taskBrief__kind="{taskBrief.scope} 审查")
    (sentence,) = sentences.why(words_of(decision.chapter, "en"), decision)
    assert "“{taskBrief.scope} 审查”" in sentence


def test_why_counts_the_causes_that_it_leaves_out():
    decision = decision_of(5, contextData=[{"content": "A note."}] * 10)
    said = sentences.why(words_of(decision.chapter, "en"), decision)
    assert len(said) == 7
    assert "4 more" in said[-1]


def test_a_name_that_misses_only_by_case_or_width_is_pointed_out():
    words = words_of(all_chapters()[5], "en")

    def near_misses(scope):
        changes = {"projectRules__allowedScopes": ["docs"], "taskBrief__scope": scope}
        return sentences.near_misses(words, decision_of(5, **changes))

    for scope in ("Docs", "ｄｏｃｓ"):
        (sentence,) = near_misses(scope)
        assert f"“{scope}” and “docs”" in sentence
    assert near_misses("docs") == near_misses("dogs") == []
