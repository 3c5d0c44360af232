"""What the students of a random term hand in, each with the score that it has earned."""

import io
import runpy
import zipfile
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import openpyxl

from core.exercises import challenges, lessons
from core.formats import documents, links
from core.missions import all_missions
from core.missions.engine import play
from tests.app.classroom.people import CHAPTER
from tests.app.classroom.test_python import WINNER, WINNERS
from tests.app.courses.test_homework import LOSING, WINNING
from tests.app.courses.test_shell_homework import FIRST, SECOND, link

MISSION = all_missions()["poisoned-ticket"]
ALLOWS_ALL = 'def decide(step, look):\n    return "allow"\n'
QUESTIONS = [
    {"kind": "choice", "question": f"Is it {n}?", "options": ["Yes", "No"], "answer": "Yes"}
    for n in range(8)
]
# By kind: its number of parts, and the teacher's fields.
KINDS = {
    "written": (1, {"prompt": "Why?"}),
    "mission": (1, {"mission": MISSION.id}),
    "levels": (2, {"levels": [FIRST.id, SECOND.id]}),
    "challenges": (3, {"chapter": str(CHAPTER.number)}),
    "set": (1, {"link": links.encode(documents.set_of("", QUESTIONS))}),
}


class Work(NamedTuple):
    part: int
    form: dict
    # None for what a person marks.
    score: Fraction | None

    @property
    def is_python(self):
        return self.form.get("pasted") in (WINNER, ALLOWS_ALL)


def random_work(kind, chance):
    wins, part, right = chance.random() < 0.5, chance.randrange(KINDS[kind][0]), chance.randrange(9)
    if kind == "written":
        return Work(0, {"text": f"Because of {right}."}, None)
    if kind == "mission" and chance.random() < 0.3:
        return Work(0, {"pasted": WINNER if wins else ALLOWS_ALL}, wins * _winners_score())
    if kind == "mission":
        return Work(0, {"pasted": WINNING if wins else LOSING}, int(wins))
    if kind == "levels":
        level = (FIRST, SECOND)[part]
        steps = level.ways[0] if wins else [level.obvious]
        return Work(part, {"pasted": link(level, steps)}, int(wins))
    if kind == "challenges":
        challenge = lessons.lesson_of(CHAPTER).challenges[part]
        met = challenges.model_attempt(challenge, "en").decision.scenario
        scenario = met if wins else challenge.example.scenario
        token = links.encode({"kind": "scenario", "chapter": CHAPTER.number, "scenario": scenario})
        address = f"http://lab/chapters/{CHAPTER.number}?challenge={part + 1}&s={token}"
        return Work(part, {"pasted": address}, int(wins))
    answers = {f"q{n + 1}-choice": "Yes" if n < right else "No" for n in range(8)}
    return Work(0, answers, Fraction(right, 8))


@cache
def _winners_score():
    """By the rule of docs/marking.md."""
    cost = play(MISSION, lambda: runpy.run_path(str(WINNERS / f"{MISSION.id}.py"))["decide"]).cost
    return Fraction(80 + 20 * (MISSION.budget - cost) // (MISSION.budget - MISSION.par), 100)


def archive_of(handed, is_from_canvas):
    """`handed` has a name, a work and whether it was late, which only Canvas can say."""
    with zipfile.ZipFile(raw := io.BytesIO(), "w") as archive:
        for name, work, is_late in handed:
            id, file = int(name[-2:]), "harness.py" if work.is_python else "work.txt"
            canvas = f"{name}{'_LATE' * is_late}_{id}_7{id}_{file}"
            path = canvas if is_from_canvas else f"{name}_{id}_assignsubmission_file/{file}"
            archive.writestr(path, *work.form.values())
    return raw.getvalue()


def list_file(rows, as_workbook):
    if not as_workbook:
        return "\n".join(map(",".join, rows)).encode()
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()
