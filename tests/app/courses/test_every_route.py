"""Nobody sees what is not theirs. A new route fails here until `ADMITS` says whom it is for."""

from types import SimpleNamespace

import pytest

from app.classroom.access.keys import digest
from tests.app.classroom.people import SET, Student
from tests.app.classroom.test_guards import EVERY_FIELD, everything_stored, token_of
from tests.app.courses.people import Course, Homework, vote
from tests.app.visitor import Visitor

ROLES = {
    "stranger",
    "student",
    "another student",
    "another course's student",
    "assistant",
    "another course's assistant",
}
ANYONE = ROLES
STUDENTS = {"student", "another student"}
ASSISTANT = {"assistant"}
ANY_ASSISTANT = {"assistant", "another course's assistant"}
TEACHER_ALONE = set()
# By endpoint. Each address names the course, its room, its route and the role "student".
ADMITS = {
    "class.open": {
        "join hello move sign_in leave": ANYONE,
        "room poll answer send_harness attack poll_attack": STUDENTS,
    },
    "class.teach": {
        "home new try_network sign_out": ANY_ASSISTANT,
        "marking.form marking.marks marking.feedback": ANY_ASSISTANT,
        "open_room room step ask lock students qr projector replay report export": ASSISTANT,
        "own_question texts pick_text": ASSISTANT,
        "replay_attack pick_attack": ASSISTANT,
        "curriculum stage_set curriculum_file": ASSISTANT,
        "edit_students confirm_delete delete choose_address": TEACHER_ALONE,
    },
    "courses.open": {
        "entrance enter_room": ANYONE,
        # The course has a list. Its own students are sent on to their page.
        "enrol": STUDENTS,
    },
    "courses.student": {"own_page sign_out assignment hand_in": STUDENTS},
    "courses.staff": {
        "overview students set_week enrolling_qr gradebook record": ASSISTANT,
        "homework assignment mark_all work extend excuse judge_again upload_archive": ASSISTANT,
    },
    "courses.teacher": {
        "new copy settings archive delete": TEACHER_ALONE,
        "upload add_student student delete_student set_enrolling": TEACHER_ALONE,
        "slips mail_merge replace_link replace_links assistants withdraw": TEACHER_ALONE,
        "set_homework new_assignment edit_assignment delete_assignment": TEACHER_ALONE,
        "export marks_file remove_upload": TEACHER_ALONE,
    },
}
EXPECTED = {
    f"{blueprint}.{name}": roles
    for blueprint, groups in ADMITS.items()
    for names, roles in groups.items()
    for name in names.split()
}
# It has no room in its address, and only leads to the page that tries the network.
BY_ADDRESS = {"/teach/qr.svg": ANY_ASSISTANT}
GUARDED = ("/teach", "/room", "/join", "/course")


def guarded_rules(app):
    return [
        rule
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith(GUARDED) or rule.endpoint.startswith(("class.", "courses."))
    ]


@pytest.fixture
def school(app, teacher, course):
    other = Course(teacher, "Elsewhere", route="")
    other.upload("Zed Hidden 900", status=303)
    room, plain = course.open_room(), teacher.open_room(title="Private")
    assistants = course.assistant(), other.assistant()
    ana = course.student("Ana Secret")
    for phone in (ana, course.student("Bo")):
        vote(phone, room)
    essay = Homework(course, "written", prompt="Why?", notes="What to look for")
    essay.hand_in(ana, text="Her own words")
    essay.mark("Ana Secret", "7", "For her eyes", status=303)
    store, slips = app.extensions["classes"].store, course.slips() | other.slips()
    links = {
        "stranger": "/join",
        "student": slips["Ana Secret"]["link"],
        "another student": slips["Bo"]["link"],
        "another course's student": slips["Zed Hidden"]["link"],
        "assistant": assistants[0].link,
        "another course's assistant": assistants[1].link,
    }
    keys = {role: link[-32:] for role, link in links.items() if role != "stranger"}
    # Each with those who may see it.
    secrets = {key: {role} - ANY_ASSISTANT for role, key in keys.items()} | {
        teacher.key: set(),
        slips["Ana Secret"]["code"]: {"student"},
        "Ana Secret": {"student", "assistant"},
        "Her own words": {"student", "assistant"},
        "What to look for": ASSISTANT,
        "For her eyes": {"student", "assistant"},
        store.assignments.of_course(course.id)[0].seed: set(),
        "Zed Hidden": {"another course's student", "another course's assistant"},
        "Elsewhere": {"another course's student", "another course's assistant"},
        plain.code: set(),
        room.code: ASSISTANT,
    }
    arguments = {
        "course": course.id,
        "member": store.members.of_course(course.id)[0].id,
        "assignment": essay.id,
        "kind": "written",
        "table": "answers",
        "number": 1,
        "part": "set",
    }
    ids = {
        "/routes/": "term",
        "/enrol/": course.id,
        "/assistants/": store.assistants.of_course(course.id)[0].id,
    }
    return SimpleNamespace(**locals())


def requests(school):
    urls = school.app.url_map.bind("localhost")
    for rule in guarded_rules(school.app):
        id = next((id for part, id in school.ids.items() if part in rule.rule), school.room.id)
        values = {name: (school.arguments | {"id": id})[name] for name in rule.arguments}
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            admitted = BY_ADDRESS.get(rule.rule, EXPECTED[rule.endpoint])
            yield rule.endpoint, method, urls.build(rule.endpoint, values, method=method), admitted


def send(school, role, endpoint, method, address, token=None):
    """In a new browser, with the CSRF token that this very page would ask of it."""
    visitor = Student(school.app)
    visitor.client.set_cookie("harness_lab_browser", "a" * 32)
    visitor.client.get(school.links[role])
    kind = "teacher" if address.startswith("/teach") else "browser"
    kind = {"class.open": "browser", "courses.student": "student"}.get(
        endpoint.rpartition(".")[0], kind
    )
    cookie = visitor.client.get_cookie(f"harness_lab_{kind}")
    token = token or digest("csrf", cookie.value if cookie else "a" * 32)
    fields = EVERY_FIELD | {"csrf": token, "course": school.course.id, "week": "2"}
    fields |= {"archived": "yes", "enrolling": "yes", "whose": "2" if "another" in role else "1"}
    if method == "GET":
        return visitor.get(f"{address}?whose={fields['whose']}", None)
    if endpoint == "class.teach.new":
        del fields["course"]
    return visitor.open(method, address, None, data=fields)


def test_every_route_has_an_expectation(app):
    assert {rule.endpoint for rule in guarded_rules(app)} == set(EXPECTED)


@pytest.mark.parametrize("role", sorted(ROLES))
def test_each_route_admits_whom_it_is_for_and_shows_nothing_else(school, role):
    before = everything_stored(school.app)
    # The refused come first, so that nothing may have changed by the end of them.
    for endpoint, method, address, admitted in sorted(requests(school), key=lambda r: role in r[3]):
        response = send(school, role, endpoint, method, address).response
        where = f"{method} {endpoint}: {response.status}"
        if role in admitted:
            is_wrong_key = (endpoint, method) == ("class.open.sign_in", "POST")
            needs_key = endpoint == "class.open.sign_in" and role not in ANY_ASSISTANT
            assert response.status_code < 500, where
            assert (response.status_code == 403) == (is_wrong_key or needs_key), where
        else:
            assert response.status_code == 403, where
            assert everything_stored(school.app) == before, where
        shown = response.data.decode(errors="replace") + str(response.headers)
        leaked = [
            each
            for each, seen_by in school.secrets.items()
            if each in shown and role not in seen_by
        ]
        assert leaked == [], where
        if response.request.path.startswith(GUARDED):
            assert response.headers["Cache-Control"] == "no-store", where
    rows = [
        row for row in before if row.startswith(('INSERT INTO "members"', 'INSERT INTO "students"'))
    ]
    assert rows and set(rows) <= set(everything_stored(school.app))


def test_no_form_of_a_course_is_taken_without_its_token(school):
    school.links["teacher"] = f"/teach?key={school.teacher.key}"
    before = everything_stored(school.app)
    for endpoint, method, address, _admitted in requests(school):
        if method == "POST" and endpoint.startswith("courses."):
            role = "teacher" if address.startswith("/teach") else "student"
            page = send(school, role, endpoint, method, address, token="0" * 32)
            assert "out of date" in page.text(), endpoint
    assert everything_stored(school.app) == before


def test_an_archived_course_changes_only_by_what_protects_its_people(school):
    school.links["teacher"] = f"/teach?key={school.teacher.key}"
    school.course.page("/settings").click("Archive the course")
    allowed = [
        "new",
        "copy",
        "archive",
        "delete",
        "delete_student",
        "replace_link",
        "replace_links",
        "withdraw",
    ]
    allowed = {f"courses.teacher.{name}" for name in allowed} | {"class.teach.sign_out"}
    before = everything_stored(school.app)
    for endpoint, method, address, admitted in requests(school):
        role = "teacher" if address.startswith("/teach") else "student"
        if method == "GET" or endpoint not in allowed:
            status = send(school, role, endpoint, method, address).response.status_code
            assert status < 500 and everything_stored(school.app) == before, endpoint
            assert method == "POST" or admitted == ANYONE or status in (200, 404), endpoint


@pytest.mark.parametrize("junk", ["", "²", "9" * 30, "\0"])
def test_junk_in_any_field_of_a_course_is_no_server_error(school, junk):
    names = "title time_zone route starts name number email week code key raw pasted link member"
    names += " course sheet header_row kind drop points opens due prompt until text archive"
    member = school.arguments["member"]
    names += f" out_of shown_in sender-0 shown-{member} points-{member} comment-{member}"
    fields = dict.fromkeys(names.split(), junk) | {"s": SET, "id": "0" * 20}
    without_key = {name: each for name, each in fields.items() if name != "key"}
    walked = [
        (method, address)
        for endpoint, method, address, _admitted in requests(school)
        if endpoint.startswith(("courses.", "class.teach.new", "class.teach.open_room"))
        and not endpoint.endswith(("delete", "delete_assignment", "sign_out"))
    ]
    # The teacher comes last, as they replace the student's link.
    people = {school.ana: school.essay.own_address, Visitor(school.app): "/join"}
    for who, home in (people | {school.teacher: "/teach"}).items():
        token, is_teacher = token_of(who, home), who is school.teacher
        for method, address in (each for each in walked if ("/teach" in each[1]) == is_teacher):
            query, form = without_key if is_teacher else fields, fields | {"csrf": token}
            options = {"data": form} if method == "POST" else {"query_string": query}
            assert who.client.open(address, method=method, **options).status_code < 500
        # Or the junk would have been refused unread.
        assert token_of(who, home) == token
