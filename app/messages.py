"""What to tell people about input that core refuses."""

from .bridge import core
from .i18n import _


def limit_message(error: core.limits.TooLarge, words: core.words.Words | None = None) -> str:
    if error.limit == "bytes":
        return _("This is larger than the limit of 1 MB.")
    if error.limit == "depth":
        return _("This is nested more deeply than the limit of %(n)d levels.", n=error.maximum)
    field = core.paths.readable(error.path)
    if words:
        field = f"{words.label(error.path)} ({field})"
    maximum = f"{error.maximum:,}"
    if error.limit == "rows":
        return _("%(field)s has more than the limit of %(n)s items.", field=field, n=maximum)
    return _("%(field)s is longer than the limit of %(n)s characters.", field=field, n=maximum)


def link_message(error: core.links.DamagedLink) -> str:
    if isinstance(error, core.links.NewerLink):
        return _("This link is from a newer Harness Lab, or is damaged. Update this copy.")
    return _("This link is cut off or damaged. Ask for it again, or for the file instead.")
