"""Exercise sets for teachers: building, sharing, printing and exporting. Nothing is stored."""

from .files import read_set_file

__all__ = ["read_set_file"]
