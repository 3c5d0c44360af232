"""A student's page for one assignment, handing in, and what came of a hand-in."""

import json

from flask import Response, make_response, render_template, request, url_for
from werkzeug.datastructures import MultiDict

from ...classroom.logic import clock
from ...classroom.missions.asked import link_to_go_on
from ...classroom.state import classes
from ...classroom.storage.errors import StorageError
from ...classroom.storage.homework_records import Assignment
from ...classroom.storage.records import Judged, Refused
from ...classroom.views.routes import storage_failed
from ...common.marking.archives import HandedFile
from ...common.reader import Unreadable
from ...web import addresses, workers
from ...web.errors import Refusal, error_response, refuse
from ...web.i18n import _
from ..access import current_course, current_member, unsent_text
from ..homework import judging
from ..homework.gradebook import others_of_its_week, own_grade
from ..homework.grading import is_past
from ..homework.handing_in import hand_in_html, hand_in_numbered, store_work
from ..homework.kinds import HomeworkTask, Work, task_of
from ..homework.kinds.question_set import SetTask
from .assignments import assignment_named
from .routes import for_students

# Small enough to be read at once, so that a hand-in waits for no worker.
MAX_KILOBYTES = 100


@for_students.route("/homework/<id:assignment>", methods=["GET", "POST"])
def assignment(assignment: str) -> Response:
    found, member = assignment_named(assignment, opened=True), current_member()
    if request.method != "POST":
        return _page(found)
    if not classes().hand_ins.take(member.id):
        return _send_again(_("Not saved: that is many hand-ins at once. Wait a few seconds."), 429)
    task = _own_task(found)
    try:
        works = _posted_works(task)
    except Unreadable as error:
        return _page(found, error.message, 400)
    arrived = request.environ[clock.ARRIVED]
    numbers = [store_work(found, member.id, work, arrived).result() for work in works]
    judging.start(classes().store, found.course)
    if Refused.GONE in numbers:
        refuse(409, "closed", _("The assignment was deleted, or the course archived."))
    if Refused.FULL in numbers:
        return _page(found, _("You have no try left."), 409)
    if len(numbers) > 1:
        return addresses.redirect_to(url_for(".assignment", assignment=found.id, _anchor="tries"))
    address = url_for(".hand_in", assignment=found.id, number=numbers[0])
    return addresses.redirect_to(addresses.in_language(address))


@for_students.get("/homework/<id:assignment>/<int:number>")
def hand_in(assignment: str, number: int) -> Response:
    found, member = assignment_named(assignment, opened=True), current_member()
    handed = hand_in_numbered(found, member.id, number)
    last_due = classes().store.assignments.last_due(found.course, id=found.id)
    page = render_template(
        "courses/homework/hand_in.html",
        grade=own_grade(found, member),
        parts=task_of(found).parts,
        handed=handed,
        work=hand_in_html(found, handed, shows_key=is_past(last_due, clock.now())),
    )
    response = make_response(page)
    if handed.summary.judged == Judged.NOT_YET:
        response.headers["Refresh"] = "3"
    return response


@for_students.errorhandler(StorageError)
def _not_stored(error: StorageError) -> Response:
    response = storage_failed(error)
    if request.method != "POST":
        return response
    return _send_again(_("Not saved. %(reason)s", reason=error.message), 503)


@for_students.errorhandler(Refusal)
def _refused(error: Refusal) -> Response:
    if not (unsent := unsent_text()):
        return error_response(error.status, error.code, error.message)
    page = render_template(
        "courses/homework/not_handed_in.html", message=error.message, unsent=unsent
    )
    return make_response(page, error.status)


def _own_task(assignment: Assignment) -> HomeworkTask:
    member, hand_ins = current_member().id, classes().store.hand_ins
    if not isinstance(task := task_of(assignment, member), SetTask):
        return task
    paper = hand_ins.paper(assignment.id, member) or hand_ins.keep_paper(
        assignment, member, workers.run(task.draw_paper)
    )
    return task_of(assignment, member, paper)


def _posted_works(task: HomeworkTask) -> list[Work]:
    too_large = Unreadable(_("A hand-in may have %(n)d KB.", n=MAX_KILOBYTES))
    if "pasted" not in request.form:
        work = task.work_in(request.form)
        if len(json.dumps(work.document, ensure_ascii=False)) > MAX_KILOBYTES * 1000:
            raise too_large
        return [work]
    file, text = request.files.get("file"), request.form["pasted"]
    if bool(file) == bool(text.strip()):
        raise Unreadable(_("Either paste into the box or choose a file, and not both."))
    handed = HandedFile(str(file.filename), file.read()) if file else HandedFile("-", text.encode())
    if len(handed.raw) > MAX_KILOBYTES * 1000:
        raise too_large
    if handed.name.lower().endswith((".zip", ".docx")):
        raise Unreadable(_("Hand in a plain file, not a zip or a Word file."))
    return task.works_in([handed])


def _page(assignment: Assignment, error: str = "", status: int = 200) -> Response:
    grade, member = own_grade(assignment, current_member()), current_member()
    task, typed = task_of(assignment, member.id), MultiDict(request.form)
    if not error and grade.to_read:
        last = hand_in_numbered(assignment, member.id, grade.hand_ins[-1].number)
        typed["text"] = json.loads(last.work).get("text", "")
    is_over = current_course().archived or (task.tries == 1 and grade.to_read is not None)
    page = render_template(
        "courses/homework/own.html",
        grade=grade,
        parts=task.parts,
        to_do="" if is_over else _own_task(assignment).to_do_html(typed),
        from_class=_harness_from_class(assignment),
        others=others_of_its_week(assignment),
        is_overdue=is_past(grade.due, clock.now()),
        error=error,
    )
    return make_response(page, status)


def _harness_from_class(assignment: Assignment) -> addresses.Link | None:
    """The last that the student sent for this mission in any of the course's rooms."""
    if assignment.kind != "mission":
        return None
    mission = assignment.named["mission"]
    sent = classes().store.answers.last_harness(current_member().id, mission)
    return link_to_go_on(mission, sent) if sent else None


def _send_again(message: str, status: int) -> Response:
    """The page holds all that was posted."""
    return make_response(render_template("busy.html", message=message), status)
