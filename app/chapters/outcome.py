"""What follows from a chapter's form: the decision, its fix, and the example that it is."""

from functools import cache
from typing import Any

from ..bridge import core
from ..scenarios.course import Chapter
from ..scenarios.forms import Draft
from ..scenarios.linked import Linked
from ..web.i18n import _, words_of


class Outcome:
    """`linked` is the draft's scenario, or None if the draft has errors.

    `goal` is the id of the check that the learner asked to be shown the way to.
    """

    def __init__(self, draft: Draft, linked: Linked | None, goal: str = "") -> None:
        self.draft, self.linked, self.words = draft, linked, words_of(draft.chapter)
        self.goal = draft.chapter.checks.get(goal)
        self.fix: core.explain.fix.Fix | None = None
        self.fix_as_asked: core.explain.fix.Fix | None = None
        if linked:
            draft.marked = [draft.control_of(path) for path in linked.decision.blamed]
            self._find_fixes(linked.decision)

    @property
    def summary(self) -> str:
        """One line, which is announced when it changes."""
        if not self.linked:
            return _("Not decided")
        check = self.linked.decision.check
        return f"{self.words.status(check.status)['label']} · {self.words.check(check)['title']}"

    @property
    def tone(self) -> str:
        return self.linked.decision.check.status.tone if self.linked else "none"

    @property
    def address(self) -> str | None:
        return self.linked.link.href if self.linked and self.linked.link.fits else None

    @property
    def example(self) -> str | None:
        """The id of the example that this scenario is, in either language."""
        example = _example_of(self.linked) if self.linked else None
        return example.id if example else None

    @property
    def story(self) -> str:
        return self.words.file["examples"][self.example]["story"] if self.example else ""

    def _find_fixes(self, decision: core.explain.trace.Decision) -> None:
        fixes, values = core.explain.fix, self.words.values
        if self.goal:
            self.fix = fixes.way_to(decision, self.goal, values)
        elif not decision.check.status.good:
            self.fix = fixes.smallest_fix(decision, values)
            self.fix_as_asked = fixes.keeping_purpose(decision, self.fix, values)


def example_in_language(linked: Linked) -> Linked:
    """An untouched example in the reader's language. In a comparison, both must be examples."""
    example = _example_of(linked)
    if not example or (linked.pinned and not _example_of(linked.pinned)):
        return linked
    pinned = example_in_language(linked.pinned) if linked.pinned else None
    return Linked(linked.chapter, words_of(linked.chapter).scenario(example), pinned)


def _example_of(linked: Linked) -> core.model.examples.Example | None:
    known = _example_scenarios(linked.chapter)
    return next((example for example, scenario in known if scenario == linked.scenario), None)


@cache
def _example_scenarios(chapter: Chapter) -> list[tuple[core.model.examples.Example, Any]]:
    return [
        (example, core.model.words.words_of(chapter, code).scenario(example))
        for code in core.model.words.LANGUAGES
        for example in core.model.examples.examples_of(chapter)
    ]
