"""One word for one thing, across chapters that are written one at a time."""

from collections import defaultdict

import pytest

from core.model.words import words_of
from tests.cases import CHAPTERS, chapter_id
from tests.chapter_contract import texts_of

USE_INSTEAD = {"「": "“", "技能": "Skill", "效果": "影响", "凭据": "凭证", "判定代码": "判定码"}


def test_a_status_label_has_one_translation():
    translations = defaultdict(set)
    for chapter in CHAPTERS:
        english, chinese = (words_of(chapter, code).file["statuses"] for code in ("en", "zh"))
        for name, status in english.items():
            translations[status["label"]].add(chinese[name]["label"])
    assert {label: found for label, found in translations.items() if len(found) > 1} == {}


@pytest.mark.parametrize("chapter", CHAPTERS, ids=chapter_id)
def test_the_chinese_keeps_to_the_labs_terms(chapter):
    text = " ".join(texts_of(dict(words_of(chapter, "zh").file)))
    assert {word: better for word, better in USE_INSTEAD.items() if word in text} == {}
