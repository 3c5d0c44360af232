"""An exercise on a page, for practice, a set's preview, a worksheet or a class."""

from .answers import NoAnswer, answer_from, answer_pairs
from .links import exercise_link, exercise_of_request, scenario_link
from .markup import render_feedback, render_question

__all__ = [
    "NoAnswer",
    "answer_from",
    "answer_pairs",
    "exercise_link",
    "exercise_of_request",
    "render_feedback",
    "render_question",
    "scenario_link",
]
