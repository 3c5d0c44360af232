"""The sentences of a card, made from the trace in the reader's language. All are plain text."""

from typing import Any

from ..model import paths
from ..model.examples import retell, texts_in
from ..model.fields import Choice, Map, Names, Rows, Section, find
from ..model.limits import compact_json
from ..model.parts import REQUEST, Effect
from ..model.words import Words, fill, placeholders
from . import lookalikes
from .compare import Difference, row_name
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
                least=getattr(find(decision.chapter.schema, problem.path), "least", ""),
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
    """A sentence for each deciding name that only looks like another."""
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
        folded = {lookalikes.fold(name): name for name in wanted if name not in typed}
        for name in typed:
            is_unknown = isinstance(name, str) and name not in wanted
            if is_unknown and (other := folded.get(lookalikes.fold(name))):
                pairs.setdefault(frozenset((name, other)), (name, other))
    return [lookalikes.sentence(words, *pair) for pair in list(pairs.values())[:_MOST_SENTENCES]]


def unseen_changes(words: Words, difference: Difference) -> list[str]:
    """A sentence for each name that a comparison shows as changed, and that looks unchanged."""
    before, after = (
        [name for name in (side if isinstance(side, list) else [side]) if isinstance(name, str)]
        for side in (difference.before, difference.after)
    )
    gone = {lookalikes.as_seen(name): name for name in before if name not in after}
    pairs = [(gone.get(lookalikes.as_seen(name)), name) for name in after if name not in before]
    return [lookalikes.sentence(words, old, new) for old, new in pairs if old][:_MOST_SENTENCES]


def notes(words: Words, decision: Decision) -> list[str]:
    return [*near_misses(words, decision), *(words.file["notes"][note] for note in decision.notes)]


def whole_result(words: Words, decision: Decision) -> Any:
    """The result with the chapter's own sentences translated. What was typed stays as it is."""
    typed = {text.strip() for text in texts_in(decision.scenario)}
    own = {english: told for english, told in words.values.items() if english not in typed}
    return retell(decision.result, own)


def action(words: Words, edit: Edit) -> str:
    """What would really have to happen for an edit: the chapter's own words, where it has them."""
    owner = find(words.chapter.schema, paths.parent(edit.path)) if edit.removes_row else edit.field
    # A free edit of a rule or a fact only corrects how it is written.
    real = edit.effect in (Effect.ACTION, Effect.TIGHTENS) or edit.field.part is REQUEST
    template = words.field(owner).get(edit.verb) if real else None
    if template is None or _is_mistyped(edit) or _removes_unnamed_row(edit):
        return change(words, edit)
    return fill(template, _edit_values(words, edit))


def change(words: Words, edit: Edit) -> str:
    """The same edit as it is made in the form: "Set Evidence › Freshness to “current”."."""
    if _is_mistyped(edit):
        value, kind = compact_json(edit.value).decode(), kind_name(words, edit.path)
        return words.phrase("edit_mistype", field=words.label(edit.path), value=value, kind=kind)
    if _removes_unnamed_row(edit):
        return words.phrase("edit_remove_unnamed_row", field=words.label(edit.path))
    of_row = isinstance(edit.field, Rows | Section) and edit.verb in ("add", "remove")
    name = f"edit_{edit.verb}{'_row' if of_row else ''}"
    return words.phrase(name, **_edit_values(words, edit))


def _is_mistyped(edit: Edit) -> bool:
    return edit.verb == "set" and not edit.field.has_right_type(edit.after)


def _removes_unnamed_row(edit: Edit) -> bool:
    is_object = edit.removes_row and isinstance(edit.value, dict)
    return is_object and row_name(edit.field, edit.value) is None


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
