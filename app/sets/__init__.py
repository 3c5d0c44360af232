"""Exercise sets for teachers: building, sharing, printing and exporting. Nothing is stored."""

from . import builder, outputs, own_exercise  # noqa: F401 - importing them adds their routes
from .files import read_set_file
from .routes import blueprint, set_link

__all__ = ["blueprint", "read_set_file", "set_link"]
