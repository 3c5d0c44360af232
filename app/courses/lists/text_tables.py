"""From CSV, tab-separated text or pasted lines to a table."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from ...common.reader import Unreadable
from ...web.i18n import _
from . import limits
from .cells import CJK, EMAIL, is_number, number_of, text_of
from .headings import columns_by_headings, is_heading
from .records import ListTable

_DELIMITERS = "\t,;，|"
_SAMPLE_ROWS = 40
# Such as a row's count.
_SHORT_NUMBER = 3
_CHINESE_MOBILE = re.compile("1[3-9][0-9]{9}")
_LONGEST_LINE = 1_000
_BULLET = re.compile(r"^(?:[-*•·] |\d{1,3}(?:[.)] |[.)](?=\D)|[、．）]))")
_WORD = re.compile(rf"[^\s,;，；、|:：()（）\[\]<>\"{CJK}]+")
# What follows the name in a line from a Chinese register: the sex, or the class.
_AFTER_NAME = re.compile(rf"(?<=[{CJK}]{{2}})[ ,，]+(?:男|女|[^\s,，]*班)(?=[ ,，]|$)")


def table_of_text(text: str) -> ListTable:
    if text.count("\n", 0, len(text.rstrip())) >= limits.MAX_ROWS:
        raise limits.table_too_large()
    declared = re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE)
    if declared and declared[1] in _DELIMITERS + ":":
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = _delimiter_of(text)
    rows = _rows(text.rstrip("\n"), delimiter) if delimiter else _loose_rows(text.rstrip())
    table = ListTable(rows, delimiter)
    too_long = len(rows) > limits.MAX_ROWS or sum(map(len, rows)) > limits.MAX_CELLS
    if too_long or table.width > limits.MAX_COLUMNS:
        raise limits.table_too_large()
    return table


def _delimiter_of(text: str) -> str:
    """The one that shows the most headings, or else even columns. Empty for loose lines."""
    samples = {each: _sample(text, each) for each in _DELIMITERS if each in text}
    found = {each: columns_by_headings(rows) for each, rows in samples.items()}
    headed = {
        each: len(columns.taken)
        for each, columns in found.items()
        if columns and len(samples[each][columns.header_row or 0]) > 1
    }
    if headed:
        return max(headed, key=headed.__getitem__)
    return next((each for each, rows in samples.items() if _has_even_columns(rows, each)), "")


def _sample(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        return [row[: limits.MAX_COLUMNS] for row in islice(reader, _SAMPLE_ROWS)]
    except csv.Error:
        return []


def _has_even_columns(rows: list[list[str]], delimiter: str) -> bool:
    """Two cells are read as a loose line, since "Lovelace, Ada" is one name."""
    filled = [row for row in rows if any(row)]
    if not filled or any("<" in cell for row in filled for cell in row):
        return False
    ((width, count),) = Counter(map(len, filled)).most_common(1)
    # Only a title may be narrower.
    is_even = all(len(row) == width for row in filled[-count:]) and 2 * count > len(filled)
    return is_even and width > 2 and (count > 1 or delimiter == "\t")


def _rows(text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    try:
        for row in reader:
            rows.append(row)
    except csv.Error as error:
        message = _(
            "Row %(row)d has a quotation mark that is not closed, or text after a closing one.",
            row=len(rows) + 1,
        )
        raise Unreadable(message) from error
    return rows


def _loose_rows(text: str) -> list[list[str]]:
    """A row a student: the name, the number and the email, in whatever order the line has them."""
    # A mail program's recipients, and Chinese names, may share a line.
    text = re.sub(rf"(?<=>) *[,;] *(?=[^\n<]{{0,200}}<)|(?<=[{CJK}])、(?=[{CJK}])", "\n", text)
    lines = text.split("\n")
    if len(lines) == 1 and not re.search(r"[\d@]", text):
        names = re.split(rf"[,;，；]|(?<=[{CJK}]{{2}})\s+(?=[{CJK}]{{2}})", text)
        lines = names if len(names) > 2 else lines
    if len(lines) > limits.MAX_ROWS:
        raise limits.table_too_large()
    return [_loose_row(text_of(line[:_LONGEST_LINE])) for line in lines]


def _loose_row(line: str) -> list[str]:
    if is_heading(line) or all(map(is_heading, re.split(r"[\s,;，]+", line))):
        return []
    if line.startswith("#") or line.endswith((":", "：")):
        return [line]
    line = _BULLET.sub("", line.replace("mailto:", "")).strip()
    email = found[0] if (found := EMAIL.search(line)) else ""
    line = line.replace(email, " ") if email else line
    while _AFTER_NAME.search(line):
        line = _AFTER_NAME.sub("", line)
    numbers = [word for word in _WORD.finditer(line) if _is_own_number(word)]
    number, *others = _likeliest_first([word[0] for word in numbers]) or [""]
    for word in reversed(numbers):
        line = f"{line[: word.start()]} {line[word.end() :]}"
    name = re.sub(r"[(（\[<]\s*[)）\]>]|[\"“”]", "", line).strip(" ,;，；、|:：-–—")
    return [text_of(name), number, email, *(each for each in others if len(each) > _SHORT_NUMBER)]


def _likeliest_first(numbers: list[str]) -> list[str]:
    """A student number can look like a mobile's, so it gives way only to another long one."""
    long = {each for each in numbers if len(each) > 6 and not _CHINESE_MOBILE.fullmatch(each)}
    return sorted(numbers, key=lambda each: (each not in long, -len(each)))


def _is_own_number(word: re.Match[str]) -> bool:
    """The 2 of 王伟2 belongs to the name."""
    follows_name = re.fullmatch(f"[{CJK}]", word.string[: word.start()][-1:])
    return is_number(number_of(word[0])) and not (follows_name and len(word[0]) < 4)
