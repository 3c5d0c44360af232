"""A draft as HTML: the prepared form, with the draft's values in its holes."""

from collections.abc import Callable, Collection
from functools import lru_cache

from markupsafe import Markup

from ...bridge import core
from ...web.i18n import words_of
from ...web.stencils import Stencil, prepared
from ...web.templating import macro
from .draft import Draft
from .layout import KEPT, Control

_TEMPLATE = "components/form.html"
_CHECKED, _OPEN = Markup(" checked"), Markup(" open")


def render_form(draft: Draft, marked: Collection[str] = ()) -> Markup:
    """The form's fields, with a mark on the controls that are named."""
    layout, words, fields = draft.layout, words_of(draft.chapter), macro(_TEMPLATE, "fields")
    holes: dict[str, str] = {}
    for name, text in draft.values.items():
        holes[f"value:{name}"] = text
        if text and len(text) < 100:
            holes[f"checked:{name}={text}"] = _CHECKED
    for control in layout.inputs:
        if not draft.values.get(control.name):
            holes[f"checked:{control.name}="] = _CHECKED
        elif control.name.count(".") == 1:
            # An optional section is shown once anything in it is filled.
            holes[f"open:{control.name.partition('.')[0]}"] = _OPEN
    _add_remarks(draft, marked, holes)
    if layout.common:
        return _common_stencil(fields, words, layout).fill(holes)
    return Stencil(fields(words, layout)).fill(holes)


@lru_cache(maxsize=96)
def _common_stencil(
    fields: Callable[..., str], words: core.model.words.Words, at: Control
) -> Stencil:
    return Stencil(fields(words, at))


def _add_remarks(draft: Draft, marked: Collection[str], holes: dict[str, str]) -> None:
    kept = [name.removesuffix(KEPT) for name in draft.values if name.endswith(KEPT)]
    for name in kept:
        holes[f"kept:{name}"] = macro(_TEMPLATE, "kept")(name + KEPT, draft.values[name + KEPT])
    flag = prepared(macro(_TEMPLATE, "flag")).fill({})
    for name in marked:
        holes[f"class:{name}"] = " is-marked"
        holes[f"remark:{name}"] = flag
    for name, message in draft.errors.items():
        holes[f"class:{name}"] = " has-error"
        holes[f"remark:{name}"] = macro(_TEMPLATE, "error")(message)
        holes[f"state:{name}"] = Markup(' aria-invalid="true"')
    if draft.focus:
        holes[f"state:{draft.focus}"] = Markup(" autofocus")
    for name in (*kept, *marked, *draft.errors, draft.focus):
        while name:
            holes[f"open:{name}"] = _OPEN
            name = core.model.paths.parent(name)
