"""What every kind of assignment can do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar, NamedTuple, Self

from markupsafe import Markup
from werkzeug.datastructures import MultiDict

from ....bridge import core
from ....classroom.storage.homework_records import HandInVerdict, StoredHandIn
from ....common.marking.archives import HandedFile
from ....common.marking.choosing import texts_of, with_zips_opened
from ....common.reader import Unreadable
from ....web.i18n import _
from ....web.templating import macro

Planned = core.curricula.PlannedAssignment
Form = MultiDict[str, str]

_MOST_READ = 20


class Work(NamedTuple):
    """What a student hands in for one part, counted from 0."""

    part: int
    document: dict[str, Any]


@dataclass(frozen=True)
class HomeworkTask(ABC):
    """An assignment as one student meets it. It is plain data, so a worker can be given it."""

    named: dict[str, Any]
    # The student's own.
    seed: str = ""
    # The questions that were drawn for them, in a kind that `draws_paper`.
    paper: str = ""

    kind: ClassVar[str]
    # For each part.
    tries: ClassVar[int] = 30
    draws_paper: ClassVar[bool] = False
    # Whether `judge` needs no worker.
    is_quick: ClassVar[bool] = False

    @staticmethod
    @abstractmethod
    def label() -> str:
        """The kind's name."""

    @classmethod
    def of_plan(cls, planned: Planned) -> Self:
        return cls(dict(planned.named))

    @classmethod
    @abstractmethod
    def of_form(cls, form: Form) -> Self:
        """From the teacher's. Raises FormFaults."""

    @classmethod
    @abstractmethod
    def fields_html(cls, typed: Form, errors: Mapping[str, str]) -> Markup:
        """What `of_form` reads."""

    @property
    def title(self) -> str:
        """For an assignment that is given none."""
        return self.label()

    @property
    def summary(self) -> str:
        """What it names, for the teacher."""
        return self.title

    @property
    def parts(self) -> list[str]:
        """Their names. A single part needs none."""
        return [""]

    def is_on(self, page: object) -> bool:
        """Whether it is handed in from the lab's page for this chapter, mission or level."""
        return False

    @abstractmethod
    def to_do_html(self, typed: Form) -> Markup:
        """Inside the student's form."""

    @abstractmethod
    def work_in(self, form: Form) -> Work:
        """From that form, or from the lab's own page. Raises Unreadable, as do the next two."""

    def read(self, text: bytes | str, name: str) -> list[Work]:
        """From a link, or from all of a file: a work for each part that it answers."""
        raise Unreadable(_("This assignment is answered on its own page."))

    def works_in(self, files: Sequence[HandedFile]) -> list[Work]:
        """The first that can be read for each part. If none can, the first file says why."""
        found: dict[int, Work] = {}
        problems = []
        for file in islice(filter(lambda each: each.name, with_zips_opened(files)), _MOST_READ):
            try:
                if file.problem:
                    raise Unreadable(file.problem)
                texts = list(islice(texts_of(file), _MOST_READ))
            except Unreadable as error:
                texts = []
                problems.append(error)
            for text in texts:
                try:
                    for work in self.read(text, file.name):
                        found.setdefault(work.part, work)
                except Unreadable as error:
                    problems.append(error)
        if not found:
            raise problems[0] if problems else Unreadable(_("No file was handed in."))
        return list(found.values())

    @abstractmethod
    def judge(self, part: int, work: dict[str, Any]) -> HandInVerdict:
        """In a worker. An outcome may hold `may_be_load`, to be judged once more alone."""

    @abstractmethod
    def handed_in_html(self, hand_in: StoredHandIn, shows_key: bool) -> Markup:
        """The work, and why it has its score. The key is of questions that others have too."""

    @classmethod
    def _macro(cls, name: str) -> Callable[..., Markup]:
        return macro(f"courses/kinds/{cls.kind}.html", name)
