import pytest

from core.chapters.ch19_compaction.rules import CHAPTER, assess_compaction_record
from core.model.examples import examples_of
from tests.cases import with_changes

KEPT = examples_of(CHAPTER)[0].scenario
GOAL, BACKFILL = KEPT["record"]["anchors"]


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"record.discarded": None}, "compaction_record_ready"),
        ({"record.discarded": [{}]}, "discard_decision_not_justified"),
        ({"record.discarded": [None]}, "discard_decision_not_justified"),
        ({"record.anchors": [GOAL, BACKFILL, {"id": "extra"}]}, "compaction_record_ready"),
        ({"record.anchors": [{"id": "goal"}, GOAL, BACKFILL]}, "required_anchor_missing"),
        (
            {"record.anchors.1.status": "doubted", "record.lossChecks": []},
            "compaction_record_ready",
        ),
        ({"record.anchors.0.pointerId": "", "record.pointers.1.id": ""}, "anchor_pointer_missing"),
        ({"policy": None, "record.discarded": None}, "compaction_record_ready"),
    ],
)
def test_only_what_is_required_or_admitted_is_examined(changes, code):
    assert assess_compaction_record(with_changes(KEPT, changes))["code"] == code


def test_an_anchor_goes_through_every_check_before_the_next_does():
    scenario = with_changes(KEPT, {"record.anchors": [GOAL | {"pointerId": "nowhere"}]})
    assert assess_compaction_record(scenario) == {
        "status": "needs_rehydration",
        "code": "anchor_pointer_missing",
        "runId": "migrate-9",
        "anchorId": "goal",
    }
