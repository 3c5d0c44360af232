"""What to tell people about input that core refuses."""

from ..bridge import core
from .i18n import _, language

UNUSABLE_LINK = (core.formats.links.DamagedLink, core.model.limits.TooLarge, core.exercises.Unfit)


def limit_message(
    error: core.model.limits.TooLarge, words: core.model.words.Words | None = None
) -> str:
    if error.limit == "bytes":
        return _("This is larger than the limit of 1 MB.")
    if error.limit == "depth":
        return _("This is nested more deeply than the limit of %(n)d levels.", n=error.maximum)
    field = core.model.paths.readable(error.path)
    if words:
        field = f"{words.label(error.path)} ({field})"
    maximum = f"{error.maximum:,}"
    if error.limit == "rows":
        return _("%(field)s has more than the limit of %(n)s items.", field=field, n=maximum)
    return _("%(field)s is longer than the limit of %(n)s characters.", field=field, n=maximum)


def unfit_message(error: core.exercises.Unfit) -> str:
    return core.exercises.sentences.unfit(error, language.get())


def link_message(error: Exception) -> str:
    """For any of UNUSABLE_LINK: what is wrong with a link, or with what it holds."""
    if isinstance(error, core.model.limits.TooLarge):
        return limit_message(error)
    if isinstance(error, core.exercises.Unfit):
        return unfit_message(error)
    if isinstance(error, core.formats.links.NewerLink):
        return _("This link is from a newer Harness Lab, or is damaged. Update this copy.")
    return _("This link is cut off or damaged. Ask for it again, or for the file instead.")
