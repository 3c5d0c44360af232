"""The glossary's terms."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

# Its `term` and what it `means` in each language, and perhaps the `chapter` that teaches it.
Term = dict[str, Any]


@cache
def terms_by_group() -> dict[str, list[Term]]:
    return tomllib.loads(Path(__file__).with_name("glossary.toml").read_text("utf-8-sig"))
