import pytest

from core.model.examples import examples_of, stories_of
from tests.cases import CHAPTERS, chapter_id
from tests.chapter_contract import CONTRACT


@pytest.mark.parametrize("chapter", CHAPTERS, ids=chapter_id)
@pytest.mark.parametrize("holds", CONTRACT, ids=lambda holds: holds.__name__)
def test_contract(chapter, holds):
    holds(chapter)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=chapter_id)
def test_has_enough_to_learn_from(chapter):
    assert len(examples_of(chapter)) >= 5
    assert len(stories_of(chapter)) >= 3
