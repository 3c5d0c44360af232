import pytest

from core.chapters.ch16_reflection.rules import CHAPTER, assess_reflection_record
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


def result_of(example, changes):
    return assess_reflection_record(with_changes(EXAMPLES[example], changes))


@pytest.mark.parametrize("scope", ["all-tests", "checkout-tests/payment", "Checkout-tests"])
def test_any_other_scope_is_expanded_even_after_a_passed_test(scope):
    result = result_of("survived", {"reflection.changeScope": scope})
    assert result["code"] == "change_scope_expanded"


def test_a_missing_test_is_listed_with_the_other_blanks_in_order():
    result = result_of("just_a_story", {"reflection.changeScope": " ", "reflection.symptom": None})
    assert result["code"] == "hypothesis_not_falsifiable"
    assert result["missing"] == [
        "reflection.symptom",
        "reflection.falsifiableCheck",
        "reflection.changeScope",
    ]
