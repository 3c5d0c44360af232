"""What a chapter is made of: fields, conditions, checks, typed input, examples and words."""

from . import (
    catalogue,
    chapter,
    checks,
    conditions,
    examples,
    fields,
    inputs,
    limits,
    parts,
    paths,
    statuses,
    words,
)
