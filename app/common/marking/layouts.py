"""Whose each file is: by Moodle's names, by Canvas's, or one file or folder a student."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from ...web.i18n import _
from ..reader.reading import Unreadable
from .archives import HandedFile

MAX_HAND_INS = 2_000

# A user name has no capitals or spaces, and Moodle leaves no `_` in a full name.
_MOODLE = re.compile(
    r"(?:(?P<user>[a-z0-9._@-]+)_)?(?P<name>.+?)_(?P<id>[0-9]+)"
    r"_assignsubmission_[a-z]+(?:_(?P<file>.*))?"
)
_CANVAS = re.compile(
    r"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>[0-9]+)"
    r"_(?:(?P<file_id>[0-9]{1,20})_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
)
# What people, browsers and Canvas call a harness and its later copies.
_HARNESS = re.compile(r"(?:.*_)?harness(?:[ _-]*\(?(?P<copy>[0-9]{1,4})\)?)?\.\w+", re.IGNORECASE)
_MAX_NAME = 255


class StudentHandIn(NamedTuple):
    """All that one student handed in."""

    student: str
    # The likeliest to be the harness comes first. There may be none.
    files: Sequence[HandedFile]
    # "moodle", "canvas" or "plain".
    layout: str = "plain"
    # Canvas's of the user, or Moodle's of the participant in this one assignment.
    id: str = ""
    # Moodle gives it on some sites.
    user_name: str = ""
    # Only Canvas says so.
    late: bool = False


def hand_ins_of(files: Sequence[HandedFile]) -> list[StudentHandIn]:
    """One for each student, by name. Raises Unreadable."""
    files = [file for file in files if not _is_loose_table(file.path)]
    top = _top_folder([file.path for file in files])
    by_name = defaultdict(list)
    for file in files:
        # The first part alone says whose it is: what lies below it, a student has named.
        name, slash, _below = file.path.removeprefix(top).partition("/")
        if not top.startswith(file.path):
            by_name[name[:_MAX_NAME] + slash].append(file)
    readers = _readers_for(by_name)
    students: dict[tuple[str, ...], list[StudentHandIn]] = defaultdict(list)
    for name, own in by_name.items():
        part = next(found for read in readers if (found := read(name, own)))
        # `007_2027_1_essay.txt` and `008_2027_1_essay.txt` only look like one user of Canvas's.
        name = "" if part.layout == "moodle" else part.student
        students[part.layout, part.id, name].append(part)
    if not students:
        raise Unreadable(_("There is no hand-in here."))
    if len(students) > MAX_HAND_INS:
        raise Unreadable(_("There are more than the limit of %(n)d students.", n=MAX_HAND_INS))
    hand_ins = map(_joined, students.values())
    return sorted(hand_ins, key=lambda each: (each.student.casefold(), each.student, each.id))


def likeliest_first(files: Sequence[HandedFile]) -> list[HandedFile]:
    """By name and content alone. Trying each for the best score would reward handing in many."""

    def rank(file: HandedFile) -> tuple[object, ...]:
        name = file.name.lower()
        # Without the zeros, this finds it in UTF-16 too.
        decides = b"decide" in file.raw.replace(b"\0", b"")
        harness, canvas = _HARNESS.fullmatch(name[-_MAX_NAME:]), _CANVAS.match(name[:_MAX_NAME])
        return (
            (not decides) * 2 if name.endswith(".py") else 1,
            name.endswith((".html", ".htm")),
            not harness,
            -int(canvas["file_id"] or 0) if canvas else 0,
            -int(harness["copy"] or 0) if harness else 0,
            file.path.count("/"),
            file.path,
        )

    return sorted((file for file in files if file.name), key=rank)


_Reader = Callable[[str, list[HandedFile]], StudentHandIn | None]


def _readers_for(names: Collection[str]) -> list[_Reader]:
    """A Canvas name ends in what a student chose, which may look like Moodle's."""
    if 2 * sum(bool(_moodle(name, [])) for name in names) > len(names):
        return [_moodle, _canvas, _plain]
    # `lab_1_2024001_ana.py` and its like are a teacher's own pattern, and not one student's files.
    ids = Counter(found.id for name in names if (found := _canvas(name, [])))
    is_own_pattern = len(ids) == 1 and ids.total() > 4
    return [_moodle, _plain] if is_own_pattern else [_canvas, _moodle, _plain]


def _moodle(name: str, files: list[HandedFile]) -> StudentHandIn | None:
    if not (found := _MOODLE.fullmatch(name.removesuffix("/"))):
        return None
    return StudentHandIn(found["name"].strip(), files, "moodle", found["id"], found["user"] or "")


def _canvas(name: str, files: list[HandedFile]) -> StudentHandIn | None:
    if not (found := _CANVAS.fullmatch(name.removesuffix("/"))):
        return None
    student = found["name"] or found["id"]
    return StudentHandIn(student, files, "canvas", found["id"], late=bool(found["late"]))


def _plain(name: str, files: list[HandedFile]) -> StudentHandIn:
    return StudentHandIn(name[:-1] if name.endswith("/") else PurePosixPath(name).stem, files)


def _joined(parts: list[StudentHandIn]) -> StudentHandIn:
    files = likeliest_first([file for part in parts for file in part.files])
    return parts[0]._replace(files=files, late=any(part.late for part in parts))


def _is_loose_table(path: str) -> bool:
    """Such as the class list, or the marks that are being written into this very folder."""
    is_table = "/" not in path and path.lower().endswith((".csv", ".xlsx"))
    return is_table and not (_moodle(path[:_MAX_NAME], []) or _canvas(path[:_MAX_NAME], []))


def _top_folder(paths: list[str]) -> str:
    """The folders that hold everything, as when a folder is zipped. Not a lone student's own."""
    top = ""
    while len(names := {path.partition("/")[0] for path in paths}) == 1:
        name, below = names.pop(), [rest for path in paths if (rest := path.partition("/")[2])]
        is_students = _moodle(name[:_MAX_NAME], []) or _is_one_students(below)
        if is_students or not below or len(top) > _MAX_NAME:
            break
        top, paths = f"{top}{name}/", below
    return top


def _is_one_students(paths: list[str]) -> bool:
    """Whether it is `harness.py`, with no other Python and no folder beside it."""
    return [path for path in paths if "/" in path or path.endswith(".py")] == ["harness.py"]
