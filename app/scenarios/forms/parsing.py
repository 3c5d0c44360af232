"""From a draft to a scenario, through WTForms."""

import threading
from functools import lru_cache
from typing import Any

from wtforms.form import BaseForm
from wtforms.meta import DefaultMeta

from ...bridge import core
from ...web.i18n import _, words_of
from ...web.messages import limit_message
from ..course import limit_passed
from .draft import Draft
from .fields import FIELDS
from .layout import KEPT, Control, Kind


class _PlainValues(DefaultMeta):
    def wrap_formdata(self, form: BaseForm, formdata: Any) -> Any:
        return formdata


def parse(draft: Draft) -> Any:
    """The tidy scenario. It counts only if `draft.errors`, which this adds to, stays empty."""
    layout = draft.layout
    form = _common_form(layout, threading.get_ident()) if layout.common else _form(layout)
    form.process(draft.values)  # type: ignore[arg-type]
    if not form.validate():
        for control in layout.inputs:
            for excess in form[control.name].errors:
                draft.errors[control.name] = _limit_message(draft, layout, control, excess)
    scenario = _value(draft, form, layout)
    if scenario is None and KEPT not in draft.values:
        scenario = {}
    if not draft.errors and (message := limit_passed(draft.chapter, scenario)):
        draft.errors[""] = message
    return draft.chapter.tidy(scenario)


def _form(layout: Control) -> BaseForm:
    fields = [(control.name, FIELDS[control.field.kind]()) for control in layout.inputs]
    return BaseForm(fields, meta=_PlainValues())  # type: ignore[arg-type]


@lru_cache(maxsize=64)
def _common_form(layout: Control, thread: int) -> BaseForm:
    """Binding a form costs more than the decision. It holds its data, so a thread has its own."""
    return _form(layout)


def _value(draft: Draft, form: BaseForm, control: Control) -> Any:
    value: Any
    if control.is_input:
        value = form[control.name].data
    elif control.field.kind is Kind.ROWS:
        rows = (_value(draft, form, row) for row in control.children)
        value = [{} if row is None else row for row in rows] or None
    elif control.field.kind is Kind.MAP:
        value = _entries(draft, form, control) or None
    else:
        values = ((child.key, _value(draft, form, child)) for child in control.children)
        value = {key: value for key, value in values if value is not None} or None
    if value is None and control.name + KEPT in draft.values:
        return _kept(draft, control)
    return value


def _entries(draft: Draft, form: BaseForm, control: Control) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    label = words_of(draft.chapter).label(control.field.pattern)
    for entry in control.children:
        name_input, value_input = entry.children
        name, value = form[name_input.name].data, _value(draft, form, value_input)
        if name in entries:
            draft.errors[name_input.name] = _(
                "%(field)s has two rows with the same name. Rename or remove one.", field=label
            )
        elif name:
            entries[name] = value
        elif value is not None:
            draft.errors[name_input.name] = _(
                "%(field)s has a row with a value and no name. Name it or remove it.", field=label
            )
    return entries


def _kept(draft: Draft, control: Control) -> Any:
    try:
        return core.formats.strict_json.loads(
            draft.values[control.name + KEPT].encode(errors="replace")
        )
    except (core.formats.strict_json.NotJson, core.model.limits.TooLarge):
        draft.errors[control.name] = _("The value kept for this field is damaged. Untick it.")
        return None


def _limit_message(draft: Draft, layout: Control, control: Control, excess: Any) -> str:
    # Inside a map, a control's name is not a path, so the message names the map.
    path = name = control.name
    while name := core.model.paths.parent(name):
        if layout.by_name[name].field.kind is Kind.MAP:
            path = name
    placed = core.model.limits.TooLarge(excess.limit, excess.maximum, path)
    return limit_message(placed, words_of(draft.chapter))
