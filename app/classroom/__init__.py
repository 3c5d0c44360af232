"""A class: students join a room and answer, and the teacher leads, projects and reads a report.

`round`, `results`, `spreadsheets`, `names` and `throttle` are plain logic, with no Flask or SQL.
"""

from . import joining, opening, projector, reports, roster, sign_in, student, teacher, trial
from .routes import blueprint

__all__ = [
    "blueprint",
    "joining",
    "opening",
    "projector",
    "reports",
    "roster",
    "sign_in",
    "student",
    "teacher",
    "trial",
]
