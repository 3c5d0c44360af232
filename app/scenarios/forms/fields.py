"""A WTForms field for each kind of input: how its text is read, and how a value is written.

A text that is not of the field's kind stays text, so that the chapter itself says what is wrong.
"""

import re
from typing import Any

import wtforms

from ...bridge import core
from .layout import IS_LIST, OTHER, SEE_OTHER, Kind

_SEPARATORS = re.compile(r"[,，、\n]")
# Browsers change these in a control's value, or cannot be sent them at all.
_NOT_IN_TEXT = re.compile("[\0\r\ud800-\udfff]")
_NOT_IN_NAME = re.compile("[\0\r\n\ud800-\udfff,，、]")
_WHOLE_NUMBER = re.compile(r"-?\d{1,30}")
_ANSWERS = {"true": True, "false": False, "yes": True, "no": False}


class PastLimit(wtforms.ValidationError):
    """Carries the limit and not a sentence, as one form serves both languages."""

    def __init__(self, limit: core.model.limits.Limit, maximum: int) -> None:
        super().__init__(core.model.limits.TooLarge(limit, maximum))  # type: ignore[arg-type]


class Text(wtforms.Field):
    longest = core.model.limits.MAX_TEXT

    def process(self, formdata: Any, *args: Any, **kwargs: Any) -> None:
        self.data = self.read(formdata.get(self.name, ""), formdata)

    def read(self, text: str, form: dict[str, str]) -> Any:
        return text.strip() or None

    def pre_validate(self, form: wtforms.form.BaseForm) -> None:
        if isinstance(self.data, str) and len(self.data) > self.longest:
            raise PastLimit("text", self.longest)
        if isinstance(self.data, list):
            if len(self.data) > core.model.limits.MAX_ROWS:
                raise PastLimit("rows", core.model.limits.MAX_ROWS)
            if max(map(len, self.data)) > self.longest:
                raise PastLimit("text", self.longest)

    @staticmethod
    def write(value: Any, field: core.model.fields.Field) -> dict[str, str] | None:
        """The texts that give this value back, by the suffix of their control's name, or None."""
        fits = isinstance(value, str) and not core.model.limits.NOT_IN_LINE.search(value)
        return {"": value} if fits else None


class LongText(Text):
    longest = core.model.limits.MAX_LONG_TEXT

    def read(self, text: str, form: dict[str, str]) -> Any:
        return text.replace("\r\n", "\n").replace("\r", "\n") or None

    @staticmethod
    def write(value: Any, field: core.model.fields.Field) -> dict[str, str] | None:
        return {"": value} if isinstance(value, str) and not _NOT_IN_TEXT.search(value) else None


class Choice(Text):
    def read(self, text: str, form: dict[str, str]) -> Any:
        return (form.get(self.name + OTHER, "") if text == SEE_OTHER else text).strip() or None

    @staticmethod
    def write(value: Any, field: core.model.fields.Field) -> dict[str, str] | None:
        if value in field.values:
            return {"": value}
        return Text.write(value, field) and {"": SEE_OTHER, OTHER: value}


class YesNo(Text):
    def read(self, text: str, form: dict[str, str]) -> Any:
        return _ANSWERS.get(text, text.strip() or None)

    @staticmethod
    def write(value: Any, field: core.model.fields.Field) -> dict[str, str] | None:
        return {"": "true" if value else "false"} if isinstance(value, bool) else None


class Number(Text):
    def read(self, text: str, form: dict[str, str]) -> Any:
        return int(text.strip()) if _WHOLE_NUMBER.fullmatch(text.strip()) else text.strip() or None

    @staticmethod
    def write(value: Any, field: core.model.fields.Field) -> dict[str, str] | None:
        if type(value) is int:
            return {"": str(value)} if _WHOLE_NUMBER.fullmatch(str(value)) else None
        # The text "12" would come back as a number.
        looks_whole = isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value)
        return None if looks_whole else Text.write(value, field)


class Names(Text):
    def read(self, text: str, form: dict[str, str]) -> Any:
        return [name for item in _SEPARATORS.split(text) if (name := item.strip())] or None

    @staticmethod
    def write(value: Any, field: core.model.fields.Field) -> dict[str, str] | None:
        fits = isinstance(value, list) and all(
            isinstance(name, str) and not _NOT_IN_NAME.search(name) for name in value
        )
        return {"": ", ".join(value)} if fits else None


class TextOrNames(Names):
    def read(self, text: str, form: dict[str, str]) -> Any:
        return super().read(text, form) if form.get(self.name + IS_LIST) else text.strip() or None

    @staticmethod
    def write(value: Any, field: core.model.fields.Field) -> dict[str, str] | None:
        as_list = Names.write(value, field)
        return {**as_list, IS_LIST: "on"} if as_list else Text.write(value, field)


FIELDS: dict[Kind, type[Text]] = {
    Kind.TEXT: Text,
    Kind.LONG_TEXT: LongText,
    Kind.CHOICE: Choice,
    Kind.YES_NO: YesNo,
    Kind.NUMBER: Number,
    Kind.NAMES: Names,
    Kind.TEXT_OR_NAMES: TextOrNames,
}
