"""Exercises that a chapter's own table sets and marks. Nothing here knows a particular chapter."""

from . import documents, making, marking, progress, repair, statements, wording
from .exercise import KINDS, LEVELS, MAX_EXERCISES, Exercise, ExerciseSet, Kind, Unfit

__all__ = [
    "KINDS",
    "LEVELS",
    "MAX_EXERCISES",
    "Exercise",
    "ExerciseSet",
    "Kind",
    "Unfit",
    "documents",
    "making",
    "marking",
    "progress",
    "repair",
    "statements",
    "wording",
]
