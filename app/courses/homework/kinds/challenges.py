"""A chapter's challenges, each handed in from the chapter's page."""

import json
from collections.abc import Mapping
from typing import Any, Self

from flask import url_for
from markupsafe import Markup

from ....bridge import core
from ....classroom.logic.names import whole_number
from ....classroom.storage.homework_records import HandInVerdict, StoredHandIn
from ....classroom.storage.records import Judged
from ....common import reader
from ....common.chapter_lookup import Chapter
from ....common.forms import Draft, parse
from ....common.linked import Linked
from ....common.reader.encoding import decode
from ....common.reader.pasted_link import first_link, is_link
from ....web.addresses import Link
from ....web.errors import Refusal
from ....web.i18n import _, listed_words, words_of
from ....web.messages import UNUSABLE_LINK, link_message
from ...forms import FormFaults
from .task import Form, HomeworkTask, Work

challenges = core.exercises.challenges


class ChallengesTask(HomeworkTask):
    """It names a `chapter`."""

    kind = "challenges"

    @staticmethod
    def label() -> str:
        return _("A chapter's challenges")

    @classmethod
    def of_form(cls, form: Form) -> Self:
        return cls({"chapter": chosen_chapter(form)})

    @classmethod
    def fields_html(cls, typed: Form, errors: Mapping[str, str]) -> Markup:
        return cls._macro("fields")(typed, errors, chapter_titles())

    @property
    def chapter(self) -> Chapter:
        return core.chapters.all_chapters()[self.named["chapter"]]

    @property
    def title(self) -> str:
        number, title = self.chapter.number, words_of(self.chapter).title
        return _("Challenges of chapter %(number)d: %(title)s", number=number, title=title)

    @property
    def parts(self) -> list[str]:
        examples = words_of(self.chapter).file["examples"]
        texts = (examples[each.example.id] for each in self._challenges)
        return [each.get("challenge_title", each["title"]) for each in texts]

    def is_on(self, page: object) -> bool:
        return bool(page == self.named["chapter"])

    def to_do_html(self, typed: Form) -> Markup:
        return self._macro("to_do")(self._challenges, self.parts, typed.get("pasted", ""))

    def work_in(self, form: Form) -> Work:
        draft, number = Draft.posted(self.chapter, form), whole_number(form.get("_challenge"))
        scenario = parse(draft)
        if draft.errors or not number or number > len(self._challenges):
            raise reader.Unreadable(_("The chapter's form has a mistake. Go back, and decide it."))
        return Work(number - 1, {"scenario": scenario})

    def read(self, text: bytes | str, name: str) -> list[Work]:
        """A link may name its challenge. If not, it answers each that it meets, or the nearest."""
        named = None
        try:
            if is_link(typed := decode(text).data):
                link = first_link(typed)
                scenario = Linked.of_document(self.chapter, link.document).scenario
                named = whole_number(link.parameters.get("challenge"))
            else:
                scenario = self.chapter.tidy(reader.read_for_page(self.chapter, text).data)
        except (*UNUSABLE_LINK, Refusal) as error:
            wanted = _(
                "Give a link or a scenario of chapter %(number)d.", number=self.chapter.number
            )
            cause = error.message if isinstance(error, Refusal) else link_message(error)
            raise reader.Unreadable(f"{wanted} {cause}") from error
        parts = (
            [named - 1] if named and named <= len(self._challenges) else self._answered(scenario)
        )
        return [Work(part, {"scenario": scenario}) for part in parts]

    def judge(self, part: int, work: dict[str, Any]) -> HandInVerdict:
        result = challenges.mark(self._challenges[part], work["scenario"]).result
        return HandInVerdict(Judged.YES, float(result == "repaired"))

    def handed_in_html(self, hand_in: StoredHandIn, shows_key: bool) -> Markup:
        linked = Linked(self.chapter, self.chapter.tidy(json.loads(hand_in.work)["scenario"]))
        challenge, *later = self._challenges[hand_in.summary.part :]
        page = url_for("chapters.chapter", number=self.chapter.number, challenge=challenge.number)
        link, score = Link(page, linked.token), hand_in.summary.score
        return self._macro("handed_in")(challenge, linked, link, score, next(iter(later), None))

    def _answered(self, scenario: Any) -> list[int]:
        attempts = [challenges.mark(each, scenario) for each in self._challenges]
        met = [part for part, each in enumerate(attempts) if each.result == "repaired"]
        return met or [min(range(len(attempts)), key=lambda part: len(attempts[part].edits))]

    @property
    def _challenges(self) -> tuple[challenges.Challenge, ...]:
        return core.exercises.lessons.lesson_of(self.chapter).challenges


def chapter_titles() -> list[tuple[str, str]]:
    entries = core.chapters.all_chapters().entries
    return [(str(n), f"{n} {listed_words(each)['title']}") for n, each in entries.items()]


def chosen_chapter(form: Form) -> int:
    number = whole_number(form.get("chapter"))
    if number is None or number not in core.chapters.all_chapters():
        raise FormFaults(chapter=_("Choose a chapter."))
    return number
