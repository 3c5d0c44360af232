import pytest

from core.chapters.ch15_observation.rules import CHAPTER, assess_observation_snapshot
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


def result_of(example, changes):
    return assess_observation_snapshot(with_changes(EXAMPLES[example], changes))


@pytest.mark.parametrize(
    "changes",
    [
        {"previousSnapshot.correlationId": "publish-40"},
        {"previousSnapshot.target": "help-page"},
        {"previousSnapshot": None},
    ],
)
def test_a_fingerprint_is_compared_only_for_the_same_action_and_target(changes):
    assert result_of("nothing_changed", changes)["status"] == "observed"


def test_a_blank_effect_passes_unless_it_is_required_and_no_field_can_be_invented():
    required = {
        "observationContract.requiredFields": ["etag", "effectStatus"],
        "snapshot.etag": "a",
    }
    assert result_of("first_look", required)["missingFields"] == ["etag", "effectStatus"]
