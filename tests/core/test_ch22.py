import pytest

from core.chapters.ch22_repository_rules.rules import CHAPTER, assess_repository_rule_loading
from core.explain.trace import decide
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


@pytest.mark.parametrize("scope", ["api/", "api/**", "ap", "API", "api/billing/refunds.py", ""])
def test_a_scope_that_is_no_folder_of_the_file_is_left_out_unexamined(scope):
    changes = {"rules.2.scope": scope, "rules.2.source": None}
    scenario = with_changes(EXAMPLES["left_out_in_silence"], changes)
    assert assess_repository_rule_loading(scenario)["ruleIds"] == ["start-here", "regenerate"]


@pytest.mark.parametrize(
    ("changes", "order"),
    [
        ({"rules.2.scope": "api/billing"}, ["regenerate", "hands-off"]),
        ({"rules.2.layer": "stable"}, ["hands-off", "regenerate"]),
        ({"rules.1.conflictKey": "", "rules.2.conflictKey": ""}, ["regenerate", "hands-off"]),
    ],
)
def test_opposite_rules_both_load_unless_layer_scope_and_key_are_the_same(changes, order):
    result = assess_repository_rule_loading(with_changes(EXAMPLES["two_answers"], changes))
    assert result["ruleIds"] == ["start-here", *order]


def test_just_the_quiet_failures_get_a_note():
    noted = [name for name, scenario in EXAMPLES.items() if decide(CHAPTER, scenario).notes]
    assert noted == ["written_as_a_glob", "both_load", "left_out_in_silence"]
