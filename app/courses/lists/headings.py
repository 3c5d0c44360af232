"""Finding a table's row of headings, what its columns hold, and which system wrote it."""

import re
import tomllib
from functools import cache
from pathlib import Path

from .cells import CJK, letters_of, number_of
from .records import ListColumns, ListKind, ListTable

# How far down the headings may be, and how long one is.
_ROWS_SEARCHED = 30
_LONGEST = 60
_ROLES = ("name", "given_name", "family_name", "number", "email", "username")


@cache
def _known() -> dict[str, list[str]]:
    groups = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {group: [_key(each) for each in headings] for group, headings in groups.items()}


def _key(heading: str) -> str:
    return letters_of(heading[:_LONGEST].replace("#", "no"))


def is_heading(text: str) -> bool:
    key = _key(text)
    return any(key in headings for headings in _known().values())


def column_headed(row: list[str], heading: str) -> int | None:
    return next((at for at, cell in enumerate(row) if _key(cell) == _key(heading)), None)


def columns_by_headings(rows: list[list[str]]) -> ListColumns | None:
    """By the row with the most headings. One that has a heading for the name goes first."""
    found = (_columns_under(rows, at) for at in range(min(len(rows), _ROWS_SEARCHED)))
    headed = (each for each in found if each.has_name or _says_number(rows, each))
    return max(headed, key=lambda each: (each.has_name, len(each.taken)), default=None)


def _says_number(rows: list[list[str]], columns: ListColumns) -> bool:
    if columns.header_row is None or columns.number is None:
        return False
    return _key(rows[columns.header_row][columns.number]) in _known()["number"]


def kind_of(table: ListTable, columns: ListColumns) -> ListKind:
    if columns.header_row is None:
        return ListKind.REGISTRAR if table.workbook else ListKind.PASTED
    if columns.canvas_id is not None:
        return ListKind.CANVAS
    identifying = [at for at in (columns.number, columns.email) if at is not None]
    as_in_moodle = [
        _key(table.cell(columns.header_row, at)) in _known()["moodle"] for at in identifying
    ]
    in_parts = columns.given_name is not None and columns.family_name is not None
    return (
        ListKind.MOODLE if in_parts and as_in_moodle and all(as_in_moodle) else ListKind.REGISTRAR
    )


def counts_rows(cells: list[str]) -> bool:
    """Whether it counts 1, 2, 3, less any deleted rows. Such numbers change as students join."""
    numbers = [number for cell in cells if (number := number_of(cell)).isdigit()]
    # The last may be a total.
    counted = numbers[:-1] or numbers
    # `in` uses the iterator up, so the numbers must rise. Up to half may be missing.
    places = iter(map(str, range(1, 2 * len(counted) + 1)))
    return counted[:1] == ["1"] and all(number in places for number in counted)


def _columns_under(rows: list[list[str]], header_row: int) -> ListColumns:
    row = rows[header_row]
    if not any(row):
        return ListColumns()
    keys = [_key(cell) for cell in row]
    parts = [_parts_of(cell) for cell in row]

    def column_of(group: str) -> int | None:
        known = _known()[group]
        whole = (keys.index(heading) for heading in known if heading in keys)
        partly = (at for at, each in enumerate(parts) if each.intersection(known))
        return next(whole, next(partly, None))

    found = {role: at for role in _ROLES if (at := column_of(role)) is not None}
    missing = {"given_name", "family_name"} - found.keys()
    if "name" in found and len(missing) == 1 and keys[found["name"]] in _known()["name_or_part"]:
        found[missing.pop()] = found.pop("name")
    elif "name" in found or missing:
        found.pop("given_name", None)
        found.pop("family_name", None)
    if "id" in keys and ("sisloginid" in keys or {"student", "section"} <= {*keys}):
        found["canvas_id"] = keys.index("id")
    elif "number" not in found and (at := column_of("number_or_count")) is not None:
        below = [cell for each in rows[header_row + 1 :] for cell in each[at : at + 1]]
        found |= {} if counts_rows(below) else {"number": at}
    return ListColumns(header_row, **found)


def _parts_of(heading: str) -> set[str]:
    """Of a heading in two languages, or with a remark: 学号 Student ID, Name (required)."""
    if len(heading) > _LONGEST or re.search("[:：,;\t，|]", heading):
        return set()
    unremarked = re.sub(r"[(（].*", "", heading, flags=re.DOTALL)
    parts = [_key(each) for each in re.findall(f"[{CJK}]+|[^{CJK}/]+", unremarked)]
    known = {part for part in parts if is_heading(part)}
    # 学号 姓名 is two headings, and "Student 12" is none.
    return known if len(known & {*_known()["name"]}) in (0, len(known)) else set()
