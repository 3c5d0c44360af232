"""Hypothesis strategies for any JSON, and for each chapter's scenarios."""

import json
from collections import defaultdict
from functools import cache

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from core.explain.edits import Editor
from core.explain.trace import decide
from core.model import paths
from core.model.examples import examples_of, retell
from core.model.fields import Map, Rows, Section, find
from core.model.inputs import typed
from tests.cases import inputs_read_as_they_are

# Text that has broken other tools. No item has a comma or a line end, so each can be a list's name.
AWKWARD_TEXTS = (
    "审查 👩‍🏫",
    "李明",
    "ｄｏｃｓ",
    "Docs",
    "<script>alert(1)</script>",
    "\"'><img src=x>",
    "a&amp;b=c#d?e+f%20",
    "{{ 7 * 7 }} {field} %(name)s",
    "=1+1",
    "a.b*~1",
    "back\\slash",
    "0",
    "²",
    "null",
    "__proto__",
    "e\u0301 שלום",
)


def quick(examples=50):
    """Settings for a property test: seeded, untimed, and with nothing written to disk."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


_odd_texts = st.sampled_from(("", " ", "\u3000", " a ", "a\r\nb", "\x00", "\ud83d", *AWKWARD_TEXTS))
_any_texts = _odd_texts | st.text(max_size=8)
any_json = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | _any_texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_any_texts, inner, max_size=3),
    max_leaves=6,
)


@cache
def scenarios(chapter):
    """Well-typed, tidy scenarios: a known one with a few changes, so that deep checks are reached.

    A required field may be blank and an id repeated, as in a form. Nothing is of the wrong type.
    """
    known = [chapter.tidy(data) for data in inputs_read_as_they_are(chapter.number)]
    known = known or [example.scenario for example in examples_of(chapter)]
    # By the deciding check, or the first check's many cases would crowd out the later ones.
    by_check = defaultdict(list)
    for each in known:
        if not typed(chapter.schema, each)[1]:
            by_check[decide(chapter, each).check].append(each)
    starts = st.sampled_from(list(reversed(by_check.values()))).flatmap(st.sampled_from)
    editor = Editor(chapter.schema, {})

    @st.composite
    def changed(draw):
        scenario = draw(starts)
        for _ in range(draw(st.integers(0, 4))):
            path = draw(st.sampled_from(field_paths(chapter, scenario)))
            likely = [edit.after for edit in editor.edits(scenario, path, {})]
            anything = _values(find(chapter.schema, path))
            value = draw(st.sampled_from(likely) if likely and draw(st.booleans()) else anything)
            scenario = chapter.tidy(paths.put(scenario, path, value))
        # Renaming a name everywhere brings awkward text past the checks that compare it.
        names = sorted(_free_names(chapter, scenario))
        if names and draw(st.booleans()):
            renaming = {draw(st.sampled_from(names)): draw(st.sampled_from(AWKWARD_TEXTS))}
            scenario = retell(scenario, renaming)
        return chapter.tidy(json.loads(json.dumps(scenario)))

    return changed()


@cache
def hostile_scenarios(chapter):
    """Scenarios with any JSON in a few places: wrong types, nulls, blanks and unknown keys."""

    @st.composite
    def spoiled(draw):
        scenario = draw(scenarios(chapter))
        for _ in range(draw(st.integers(1, 3))):
            path = draw(st.sampled_from(field_paths(chapter, scenario)))
            how = draw(st.sampled_from(("replace", "replace", "below", "pad", "wrap")))
            old = paths.get(scenario, path)
            if how == "below":
                path = paths.join(path, draw(_odd_texts))
            if how == "pad" and isinstance(old, str):
                value = f"\u3000{old} "
            else:
                value = [old, None] if how == "wrap" else draw(any_json)
            # `put` takes None for a removal, so the value goes in behind a marker.
            scenario = retell(paths.put(scenario, path, "\0here"), {"\0here": value})
        return scenario

    return spoiled()


def field_paths(chapter, scenario):
    """The path of every field, in each row and map entry that the scenario has."""
    return paths.expand([field.pattern for field in chapter.schema.walk()], scenario, {})


def _free_names(chapter, scenario):
    """The texts of the scenario that are neither a key of the schema nor a closed choice."""
    fields = list(chapter.schema.walk())
    taken = {field.pattern.rpartition(".")[2] for field in fields}
    taken.update(value for field in fields if field.closed for value in field.values)
    values = (paths.get(scenario, path) for path in field_paths(chapter, scenario))
    return {value for value in values if isinstance(value, str)} - taken


@cache
def _values(field):
    """Any value of the field's type, or None for a blank."""
    usual = [value for value in (*field.values, *field.unlisted) if isinstance(value, str)]
    name = st.sampled_from((*usual, *AWKWARD_TEXTS))
    names = st.lists(name, max_size=3, unique=True)
    if isinstance(field, Section):
        return st.fixed_dictionaries({key: _values(child) for key, child in field.children.items()})
    if isinstance(field, Rows):
        return st.lists(_values(field.item), max_size=3)
    if isinstance(field, Map):
        return st.dictionaries(name, _values(field.item), max_size=2)
    by_kind = {
        "long_text": st.lists(name, min_size=1, max_size=3).map("\n".join),
        "yes_no": st.booleans(),
        "number": st.integers(-1, 30).filter(field.can_hold),
        "names": names,
        "text_or_names": name | names,
    }
    filled = st.sampled_from(field.values) if field.closed else by_kind.get(field.kind, name)
    return filled | st.none()
