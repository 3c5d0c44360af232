"""What both peers share: the chapter's fields, and its card from our evaluator and words.

The card has no fix, path, link or marks on the form, so the peers do less than the lab does.
"""

from collections.abc import Sequence
from typing import Any

import core
from core.model.fields import Field

CHAPTER = core.chapters.all_chapters()[37]
WORDS = core.model.words.words_of(CHAPTER, "en")
EXAMPLE = core.model.examples.examples_of(CHAPTER)[0].scenario
SECTIONS = list(CHAPTER.schema.children.values())
FIELDS = [field for section in SECTIONS for field in section.children.values()]

_NOT_STATED = "Not stated"


def options(field: Field) -> dict[str, Any]:
    """The values of a field's radio buttons, by label. A field that is typed has none."""
    if field.kind == "yes_no":
        return {"Yes": True, "No": False, _NOT_STATED: None}
    if field.kind == "choice":
        return {value: value for value in field.values} | {_NOT_STATED: None}
    return {}


def first_text(field: Field) -> str:
    """What the field's control shows on a first visit."""
    value = core.model.paths.get(EXAMPLE, field.pattern)
    if labelled := options(field):
        return next(label for label, each in labelled.items() if each == value)
    return ", ".join(value or ()) if field.kind == "names" else value or ""


def card(texts: Sequence[str]) -> str:
    """The card in Markdown, given what each of `FIELDS` shows."""
    values = {field.pattern: _read(field, text) for field, text in zip(FIELDS, texts, strict=True)}
    decision = core.explain.trace.decide(CHAPTER, core.model.paths.put_all({}, values))
    check = decision.check
    paragraphs = [
        f"## {WORDS.status(check.status)['label']}",
        f"**{WORDS.check(check)['title']}**",
        *core.explain.sentences.why(WORDS, decision),
        f"**Next step** {WORDS.outcome(check, 'next')}",
        f"`{check.status.name}` / `{decision.code}`",
        f"**What this does not prove** {WORDS.outcome(check, 'not_proved')}",
    ]
    return "\n\n".join(paragraphs)


def _read(field: Field, text: str) -> Any:
    if labelled := options(field):
        return labelled[text]
    return text.split(",") if field.kind == "names" else text
