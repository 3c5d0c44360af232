import pytest

from core.chapters import all_chapters
from core.explain import fix, search, sentences
from core.explain.trace import decide
from core.model.parts import Effect
from core.model.words import words_of
from tests.brute_force import LOOSENING, can_be_fixed
from tests.cases import base_of, with_changes


def fix_of(number, data, **options):
    return fix.smallest_fix(decide(all_chapters()[number], data), **options)


def moves(found):
    return [(edit.verb, edit.path, edit.value) for edit in found.edits_as_numbered()]


def test_a_way_adds_the_row_that_its_outcome_needs():
    chapter = all_chapters()[6]
    way = fix.way_to(decide(chapter, base_of(6, candidates=[])), chapter.checks["refresh_context"])
    assert decide(chapter, way.scenario).code == "refresh_context"


def test_two_honest_changes_come_before_one_loosened_rule():
    found = fix_of(12, base_of(12, environment__filesystem="read_only"))
    assert (found.size, found.loosens) == (2, False)
    assert can_be_fixed(
        all_chapters()[12], base_of(12, environment__filesystem="read_only"), 1, LOOSENING
    )


def test_a_rule_is_loosened_as_a_last_resort_and_said_to_be():
    data = base_of(5, projectRules__allowedTaskKinds=[])
    assert fix.explain(all_chapters()[5], data)["fix"] == {
        "status": "found",
        "set": {"projectRules.allowedTaskKinds": ["code-review"]},
        "loosensRules": True,
        "gaveUp": False,
    }
    refused = fix_of(5, data, may_loosen=False)
    assert (refused.status, refused.gave_up) == ("not_found", False)


def test_a_fact_changes_by_the_action_that_its_chapter_names():
    words = words_of(all_chapters()[37], "en")
    (edit,) = fix_of(37, base_of(37, evidence__freshness="stale")).edits
    assert edit.effect is Effect.ACTION
    assert sentences.action(words, edit) != sentences.change(words, edit)


def test_a_fixed_fact_is_never_relabelled():
    found = fix_of(13, base_of(13, candidates__1__sourceKind="blog"))
    assert moves(found) == [("remove", "selection.candidateIds", "study")]


def test_only_a_way_to_another_outcome_may_suppose_a_fact():
    chapter = all_chapters()[37]
    way = fix.way_to(decide(chapter, base_of(37)), chapter.checks["evidence_freshness_stale"])
    assert [edit.effect for edit in way.edits] == [Effect.SUPPOSED]


@pytest.mark.parametrize(
    ("number", "path", "written", "meant"),
    [
        (12, "policy.approvalRequiredEffects", "external", ["external"]),
        (12, "environment.allowedEffects", "external", ["external"]),
        (12, "environment.targetScopes", ["staging", 2], ["staging", "2"]),
        (6, "budgetUnits", "14", 14),
        (11, "request.tool.version", 2, "2"),
        (13, "query.requiresFreshness", "True", True),
    ],
)
def test_a_value_of_the_wrong_type_keeps_what_it_plainly_says(number, path, written, meant):
    found = fix_of(number, with_changes(base_of(number), {path: written}))
    assert moves(found) == [("set", path, meant)]
    assert not found.loosens


def test_a_mistyped_trouble_is_settled_and_not_erased():
    found = fix_of(5, base_of(5, conflictPolicy__detectedTypes="two_owners"))
    assert [edit.effect for edit in found.edits] == [Effect.FREE, Effect.ACTION]


def test_a_mistyped_field_is_no_excuse_to_drop_a_failed_check():
    found = fix_of(17, base_of(17, evidence__2__calibrated=[], evidence__2__status="failed"))
    assert ("set", "evidence.2.status", "passed") in moves(found)
    assert len(found.scenario["evidence"]) == 3


def test_a_row_that_is_no_object_is_removed():
    data = base_of(17)
    data["evidence"].insert(0, 7)
    assert fix.explain(all_chapters()[17], data)["fix"]["set"] == {"evidence": data["evidence"][1:]}


def test_a_blank_inside_a_mistyped_value_is_not_taken_for_a_name():
    found = fix_of(14, base_of(14, action__scope=[], approval__scope={"\u3000": 1}))
    assert decide(all_chapters()[14], found.scenario).check.status.good


def test_a_removed_row_sets_its_list_whole_and_later_rows_keep_their_numbers():
    blank = {"source": None, "capturedAt": None}
    data = base_of(6, candidates__1__freshness="expired")
    data["candidates"][0] |= blank
    found = fix_of(6, data)
    assert [move[:2] for move in moves(found)] == [
        ("remove", "candidates.0"),
        ("set", "candidates.1.freshness"),
    ]
    assert list(fix.explain(all_chapters()[6], data)["fix"]["set"]) == ["candidates"]


def test_a_name_with_a_dot_sets_its_map_whole():
    data = base_of(8, contract__requiredInputs=["page.url"])
    changes = fix.explain(all_chapters()[8], data)["fix"]["set"]
    assert list(changes) == ["task.inputs"]
    assert changes["task.inputs"].keys() == {*data["task"]["inputs"], "page.url"}


def test_many_missing_names_are_one_change():
    names = [f"log-{number}" for number in range(100)]
    found = fix_of(8, base_of(8, contract__requiredEvidence=names))
    assert (found.size, found.gave_up) == (1, False)
    assert moves(found) == [("add", "evidence", name) for name in names]


def test_the_same_fault_in_every_row_is_mended_though_not_proved_smallest():
    found = fix_of(5, base_of(5, contextData=[{"content": "A note."}] * 200))
    assert decide(all_chapters()[5], found.scenario).check.status.good
    assert (found.size, found.gave_up) == (200, True)


def test_the_search_says_when_it_gives_up(monkeypatch):
    monkeypatch.setattr(search, "WORK_LIMIT", 10)
    explained = fix.explain(all_chapters()[37], {})["fix"]
    assert explained == {"status": "not_found", "set": {}, "loosensRules": False, "gaveUp": True}


def test_usual_values_are_offered_in_the_readers_language():
    words = words_of(all_chapters()[37], "zh")
    found = fix_of(37, base_of(37, task__question=""), translations=words.values)
    assert found.edits[0].value in words.values.values()


@pytest.mark.parametrize("written", [None, "many"])
def test_stating_a_required_rule_loosens_nothing(written):
    found = fix_of(6, with_changes(base_of(6), {"budgetUnits": written}))
    assert (moves(found), found.loosens) == ([("set", "budgetUnits", 10)], False)


def test_chinese_sets_a_number_off_with_a_space():
    (edit,) = fix_of(6, base_of(6, budgetUnits="14")).edits
    assert sentences.change(words_of(all_chapters()[6], "zh"), edit).endswith("设为 14。")


@pytest.mark.parametrize("number", [11, 12, 14])
def test_a_fix_that_gets_round_an_approval_has_a_second_that_asks_for_it(number):
    decision = decide(all_chapters()[number], base_of(number, approval=None))
    smallest = fix.smallest_fix(decision)
    found = fix.keeping_purpose(decision, smallest) or smallest
    assert {(edit.path.partition(".")[0], edit.effect) for edit in found.edits} == {
        ("approval", Effect.ACTION)
    }


def test_the_purpose_changes_before_a_rule_is_loosened():
    tools = base_of(11)["contract"]["tools"]
    data = base_of(11, contract__tools=[tool | {"approvalScope": ""} for tool in tools])
    assert moves(fix_of(11, data)) == [("set", "request.tool.name", "find_loan")]
