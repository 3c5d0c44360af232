"""The sentences of a card, made from the trace in the reader's language. All are plain text."""

import unicodedata
from typing import Any

from ..model import paths
from ..model.fields import Choice, Map, Names, Rows, Section, find
from ..model.parts import REQUEST, Effect
from ..model.words import Words, fill, placeholders
from .edits import Edit, Editor
from .trace import Decision, Step

_MOST_SENTENCES = 6


def why(words: Words, decision: Decision, step: Step | None = None) -> list[str]:
    """Why a step applied (by default the deciding one), naming the learner's own values."""
    step = step or decision.deciding
    template = words.check(step.check).get("why")
    if template is None:
        sentences = [
            words.phrase(
                f"problem_{problem.reason}",
                field=words.label(problem.path),
                value=value_at(words, decision, problem.path),
                kind=kind_name(words, problem.path),
                choices=words.show(find(decision.chapter.schema, problem.path).values),
            )
            for problem in decision.problems[:_MOST_SENTENCES]
        ]
        count = len(decision.problems)
    elif isinstance(template, str):
        return [_sentence(words, decision, step, template, [c[0] for c in step.causes if c])]
    else:
        # A table has one sentence for each cause, under the pattern of the cause's first field.
        schema = decision.chapter.schema
        sentences = [
            _sentence(words, decision, step, template[find(schema, cause[0]).pattern], [cause[0]])
            for cause in step.causes[:_MOST_SENTENCES]
        ]
        count = len(step.causes)
    if count > _MOST_SENTENCES:
        sentences.append(words.phrase("more_causes", count=count - _MOST_SENTENCES))
    return sentences


def kind_name(words: Words, path: str) -> str:
    """What the field takes: "a text", "a list of names"."""
    return words.phrase(f"kind_{find(words.chapter.schema, path).kind}")


def value_at(words: Words, decision: Decision, path: str) -> str:
    return words.show(paths.get(decision.scenario, path), find(decision.chapter.schema, path))


def _sentence(words: Words, decision: Decision, step: Step, template: str, at: list[str]) -> str:
    names = placeholders(template)
    return fill(template, {name: _placeholder(words, decision, step, name, at) for name in names})


def _placeholder(words: Words, decision: Decision, step: Step, name: str, at: list[str]) -> str:
    if name == "fields":
        return words.listed([words.label(path) for path in at])
    if name == "row":
        return words.show(step.row_label)
    if name.startswith("result."):
        details = step.check.details(step.visit.subject) if step.check.details else {}
        return words.show(paths.get(details, name.removeprefix("result.")))
    # A `*` is the row of the cause at hand, or else the rows that the check was looking at.
    focus = dict(step.focus)
    rows, star, _ = name.partition(".*")
    if star and len(at) == 1 and at[0].startswith(f"{rows}."):
        focus[rows] = paths.split(at[0].removeprefix(f"{rows}."))[:1]
    found = paths.expand([name], decision.scenario, focus)
    shown = [value_at(words, decision, path) for path in found]
    return words.listed(shown) if shown else words.phrase("none")


def near_misses(words: Words, decision: Decision) -> list[str]:
    """A sentence for each deciding name that misses another only by letter case or width."""
    schema, scenario = decision.chapter.schema, decision.scenario
    editor = Editor(schema, {})
    pairs: dict[frozenset[str], tuple[str, str]] = {}
    for path in decision.deciding.fields[: 2 * _MOST_SENTENCES]:
        field, value = find(schema, path), paths.get(scenario, path)
        typed = value if isinstance(value, list) else [value]
        wanted: list[Any] = editor.compared_values(field, scenario, decision.deciding.focus)
        if isinstance(field, Choice | Names):
            wanted += field.values
        entries = paths.get(scenario, paths.parent(path))
        if path and isinstance(find(schema, paths.parent(path)), Map) and isinstance(entries, dict):
            typed, wanted = list(entries), paths.split(path)[-1:]
        folded = {_fold(name): name for name in wanted if name not in typed}
        for name in typed:
            if isinstance(name, str) and name not in wanted and _fold(name) in folded:
                pairs.setdefault(
                    frozenset((name, folded[_fold(name)])), (name, folded[_fold(name)])
                )
    return [
        words.phrase("near_miss", one=words.show(one), other=words.show(other))
        for one, other in list(pairs.values())[:_MOST_SENTENCES]
    ]


def _fold(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def notes(words: Words, decision: Decision) -> list[str]:
    return [*near_misses(words, decision), *(words.file["notes"][note] for note in decision.notes)]


def action(words: Words, edit: Edit) -> str:
    """What would really have to happen for an edit: the chapter's own words, where it has them."""
    owner = find(words.chapter.schema, paths.parent(edit.path)) if edit.removes_row else edit.field
    # A free edit of a rule or a fact only corrects how it is written.
    real = edit.effect in (Effect.ACTION, Effect.TIGHTENS) or edit.field.part is REQUEST
    template = words.field(owner).get(edit.verb) if real else None
    if template is None:
        return change(words, edit)
    return fill(template, _edit_values(words, edit))


def change(words: Words, edit: Edit) -> str:
    """The same edit as it is made in the form: "Set Evidence › Freshness to “current”."."""
    of_row = isinstance(edit.field, Rows | Section) and edit.verb in ("add", "remove")
    name = f"edit_{edit.verb}{'_row' if of_row else ''}"
    return words.phrase(name, **_edit_values(words, edit))


def _edit_values(words: Words, edit: Edit) -> dict[str, str]:
    value, field = edit.value, edit.field
    # A row goes by its first value, which is its name.
    is_row = isinstance(value, dict)
    return {
        "field": words.label(edit.path),
        "value": words.show(next(iter(value.values()), None))
        if is_row
        else words.show(value, field),
        "name": words.show(paths.split(edit.path)[-1]) if edit.path else "",
    }
