"""The heaviest request within the limits: a set of "find the cause" exercises on 200 rows."""

from urllib.parse import urlencode

from core.chapters import all_chapters
from core.exercises import ExerciseSet, making
from core.formats import documents, links

from .hard_scenarios import hard_scenarios
from .load import request

CHAPTER, ROWS, EXERCISES = 6, 200, 3


def heavy_request() -> bytes:
    chapter = all_chapters()[CHAPTER]
    scenario = dict(hard_scenarios(chapter, ROWS))["matching lists, candidates.*.kind other"]
    exercise = making.from_scenario(chapter, scenario, "cause")
    token = links.encode(documents.write_set(ExerciseSet("Heavy", (exercise,) * EXERCISES)))
    return request("/sets/key/A", urlencode({"s": token}).encode())
