"""Exercise sets for teachers: building, sharing, printing and exporting. Nothing is stored."""

from . import answering, builder, outputs, own_exercise  # noqa: F401 - they add their routes
from .files import read_set_file
from .importing import set_in
from .routes import blueprint, set_link

__all__ = ["blueprint", "read_set_file", "set_in", "set_link"]
