"""Taking the archive of an assignment's hand-ins from Moodle or Canvas."""

import base64
from collections import Counter
from collections.abc import Mapping, Sequence

from flask import Response, abort, make_response, render_template, request

from ...classroom.logic import clock
from ...classroom.logic.names import folded
from ...classroom.state import classes
from ...classroom.storage.homework_records import Assignment
from ...classroom.storage.records import Member, Refused
from ...classroom.views.marking import MAX_UPLOAD_MEGABYTES
from ...common.marking.archives import MEGABYTE
from ...common.reader import Unreadable
from ...web import workers
from ...web.errors import refuse
from ...web.i18n import _
from ..homework import judging
from ..homework.archives import ArchivedSender, matches_of, senders_in
from ..homework.handing_in import store_work
from ..homework.kinds import task_of
from . import marking
from .assignments import assignment_named, to_assignment
from .routes import for_staff


@for_staff.route("/homework/<id:assignment>/archive", methods=["GET", "POST"])
def upload_archive(assignment: str) -> Response:
    """Stores whatever is clear. The page that asks about the rest sends the archive again."""
    found, store = assignment_named(assignment), classes().store
    if request.method != "POST" or task_of(found).draws_paper:
        return to_assignment(found)
    try:
        senders = workers.run(senders_in, task_of(found), raw := _posted_archive())
    except Unreadable as error:
        return make_response(marking.assignment(found.id, error.message), 400)
    members = store.members.of_course(found.course)
    matches = matches_of(senders, members, store.hand_ins.archive_paths(found.id))
    owners = {place: each.member for place, each in enumerate(matches) if each.member}
    # After Back, the page may name someone for a file that has since been settled.
    unclear = [at for at in range(len(senders)) if at not in owners or _typed_for(at)]
    labels = _labels(members)
    chosen, errors = _chosen(unclear, members, labels, owners)
    _store(found, [(senders[place], id) for place, id in (owners | chosen).items()])
    if not errors and ("archive" in request.form or not unclear):
        return to_assignment(found, uploaded=len(owners | chosen))
    page = render_template(
        "courses/homework/settle.html",
        assignment=found,
        stored=len(owners | chosen),
        unclear=[(at, senders[at], matches[at].candidates) for at in unclear],
        labels=labels,
        errors=errors,
        archive=base64.b64encode(raw).decode(),
    )
    return make_response(page, 400 if errors else 200)


def _posted_archive() -> bytes:
    upload = request.files.get("file")
    try:
        raw = upload.read() if upload else base64.b64decode(request.form.get("archive", ""))
    except ValueError:
        abort(400)
    if not raw:
        raise Unreadable(_("Choose the zip of the hand-ins."))
    if len(raw) > MAX_UPLOAD_MEGABYTES * MEGABYTE:
        message = _("A zip may have %(n)d MB. Take the pictures out, or upload it in parts.")
        raise Unreadable(message % {"n": MAX_UPLOAD_MEGABYTES})
    return raw


def _typed_for(place: int) -> str:
    return folded(request.form.get(f"sender-{place}", ""))


def _labels(members: Sequence[Member]) -> dict[str, str]:
    """By id. Assistants see these, so an email is shown only where it tells namesakes apart."""
    counts = Counter((folded(each.name), each.number) for each in members)
    return {
        each.id: " ".join(filter(None, (each.name, each.number, email)))
        for each in members
        for email in [each.email if counts[folded(each.name), each.number] > 1 else ""]
    }


def _chosen(
    unclear: Sequence[int],
    members: Sequence[Member],
    labels: Mapping[str, str],
    owners: Mapping[int, str],
) -> tuple[dict[int, str], dict[int, str]]:
    """By the sender's place: whom the teacher named, and what is wrong with a name."""
    namesakes = Counter(folded(each.name) for each in members)
    known = {folded(each.name): each.id for each in members if namesakes[folded(each.name)] == 1}
    known |= {folded(text): each.id for each in members for text in (each.number, labels[each.id])}
    named = {place: known.get(text, "") for place in unclear if (text := _typed_for(place))}
    counts, errors = Counter({**named, **owners}.values()), {}
    for place, id in named.items():
        if not id:
            errors[place] = _("Choose a student from the list, or give their number.")
        elif owners.get(place, id) != id:
            errors[place] = _(
                "This file is stored for %(name)s. The teacher can remove it from their hand-ins.",
                name=labels[owners[place]],
            )
        elif counts[id] > 1:
            errors[place] = _("Another file of this zip is this student's.")
    return {place: id for place, id in named.items() if place not in errors}, errors


def _store(assignment: Assignment, owned: Sequence[tuple[ArchivedSender, str]]) -> None:
    now = clock.now()
    stored = [
        store_work(assignment, member, work, now, sender.path, sender.is_late)
        for sender, member in owned
        for work in sender.works
    ]
    results = [each.result() for each in stored]
    judging.start(classes().store, assignment.course)
    if any(isinstance(each, Refused) for each in results):
        message = _("Not all were saved: a student was deleted, or has had too many uploads.")
        refuse(409, "not_all_saved", message)
