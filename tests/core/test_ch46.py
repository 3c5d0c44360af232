import pytest

from core import assess_derived_content_package
from tests.cases import base_of

MISALIGNED = "objective_practice_assessment_misaligned"
READY = "derived_content_evidence_ready"


def code_of(**changes):
    return assess_derived_content_package(base_of(46, **changes))["code"]


@pytest.mark.parametrize(
    ("medium", "code"), [("course", MISALIGNED), ("knowledge_base", READY), ("podcast", READY)]
)
def test_only_the_three_teaching_media_need_a_learning_path(medium, code):
    assert code_of(derivativeManifest__medium=medium, learningPath=None) == code


def test_one_assessment_must_both_name_the_objective_and_expect_evidence():
    rows = [{"objectiveIds": ["restore"]}, {"objectiveIds": ["other"], "expectedEvidence": "a log"}]
    assert code_of(learningPath__assessment=rows) == MISALIGNED


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("contentAtoms__2", "content_atom_incomplete"),
        ("learningPath__objectives__1", MISALIGNED),
        ("feedbackCandidates__1", "feedback_candidate_incomplete"),
        ("learningPath__practice__1", READY),
        ("derivativeManifest__omissions__1", READY),
    ],
)
def test_a_blank_row_counts_as_a_row(row, code):
    assert code_of(**{row: {}}) == code


def test_invalid_input_names_no_work_and_no_next_step():
    result = assess_derived_content_package(base_of(46, sourceSnapshot__sourceVersion=4))
    assert result["problems"] == ["sourceSnapshot.sourceVersion"]
    assert (result["derivativeId"], result["next"]) == (None, None)
