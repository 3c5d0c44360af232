"""The kinds of field, one class each, and the functions that a chapter declares them with."""

from .containers import Map, Rows, Section
from .declaring import (
    choice,
    fields_of,
    long_text,
    mapping,
    names,
    number,
    rows,
    schema_of,
    section,
    text,
    text_or_names,
    yes_no,
)
from .field import Field, Problem
from .finding import find, row_of
from .values import Choice, LongText, Names, Number, Text, TextOrNames, YesNo
