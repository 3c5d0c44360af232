"""Storing work, from a student or from a school's archive, and showing it again."""

import json
from concurrent.futures import Future

from markupsafe import Markup

from ...classroom.state import classes
from ...classroom.storage.homework_records import (
    Assignment,
    HandedWork,
    HandInVerdict,
    StoredHandIn,
)
from ...classroom.storage.records import Judged, Refused
from ...web import workers
from ...web.errors import refuse
from ...web.i18n import _
from ...web.templating import macro
from .kinds import Work, task_of

# The key of a work that only says why a file could not be read.
UNREAD = "unread"


def store_work(
    assignment: Assignment,
    member: str,
    work: Work,
    arrived: int,
    archive_path: str = "",
    said_late: bool | None = None,
) -> Future[int | Refused]:
    """It waits for no worker. Start the judging once it is stored."""
    task, verdict = task_of(assignment, member), HandInVerdict(Judged.NOT_YET)
    if UNREAD in work.document:
        verdict = HandInVerdict(Judged.YES)
    elif task.is_quick:
        verdict = task.judge(*work)
    document = json.dumps(work.document)
    handed = HandedWork(
        assignment.course,
        assignment.id,
        member,
        work.part,
        arrived,
        document,
        archive_path,
        said_late,
    )
    return classes().store.hand_ins.submit(handed, verdict, task.tries)


def hand_in_numbered(assignment: Assignment, member: str, number: int) -> StoredHandIn:
    # No larger than any database's integer.
    key = {"assignment": assignment.id, "member": member, "number": min(number, 2**31 - 1)}
    found = classes().store.hand_ins.whole(assignment.course, **key)
    return found[0] if found else refuse(404, "no_hand_in", _("There is no such hand-in."))


def hand_in_html(assignment: Assignment, hand_in: StoredHandIn, shows_key: bool) -> Markup:
    if problem := json.loads(hand_in.work).get(UNREAD):
        return macro("courses/homework/parts.html", "unread")(hand_in.archive_path, problem)
    member, hand_ins = hand_in.summary.member, classes().store.hand_ins
    paper = hand_ins.paper(assignment.id, member) if task_of(assignment).draws_paper else ""
    try:
        return task_of(assignment, member, paper).handed_in_html(hand_in, shows_key)
    except (workers.Busy, workers.TooSlow):
        # The usual page would say that nothing was done.
        return macro("courses/homework/parts.html", "not_replayed")()
