"""Starting a course, and keeping its list."""

import base64
import io
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest

from app.courses.enrolment import own_list
from tests.app.classroom.people import Student, Teacher
from tests.app.classroom.test_guards import everything_stored
from tests.app.classroom.test_upgrades import every_row, metadata
from tests.app.courses.people import LIST, Course, Homework, enter, give_code, vote

THREE = [("Ana Secret", "007"), ("Bo", "008"), ("李明", "009")]


def kept_list(course):
    with course.teacher.app.app_context():
        return own_list(course.teacher.app.extensions["classes"].store.courses.get(course.id))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    ("field", "typed"), [("title", " "), ("starts", "22/2"), ("time_zone", "")]
)
def test_a_bad_setting_is_named_and_the_rest_is_kept(teacher, field, typed):
    values = {
        "title": "Spring",
        "time_zone": "UTC",
        "route": "",
        "starts": "2027-02-22",
        field: typed,
    }
    page = teacher.get("/teach/courses/new").form("#course-settings").fill(values).enter(400)
    assert [each["id"] for each in page.all("[aria-invalid]")] == [field]
    assert {name: page.form("#course-settings")[name] for name in values} == values


def test_a_list_is_shown_before_it_is_stored_and_a_double_click_stores_it_once(app, teacher):
    course = Course(teacher)
    before, preview = everything_stored(app), course.preview(LIST.encode("utf-16"))
    assert len(preview.all("#added li")) == 3 and everything_stored(app) == before
    for _click in range(2):
        preview.click("Store the list")
    assert course.rows() == THREE


def test_corrected_columns_are_seen_before_they_are_stored(teacher):
    course = Course(teacher)
    form = course.preview("Name,ID number,Exam\nAna,1001,A7\nBo,1002,B9\n").form("#preview")
    again = form.fill({"number": "2"}).press("Store the list", 409)
    assert course.rows() == [] and "A7" in again.text("#added")
    again.click("Store the list")
    assert course.rows() == [("Ana", "A7"), ("Bo", "B9")]


def test_another_sheet_can_be_chosen(teacher):
    course = Course(teacher)
    raw = workbook(A=[["学号", "姓名"], ["01", "甲一"]], B=[["姓名", "学号"], ["乙二", "02"]])
    page = course.preview(raw).form("#preview").fill({"sheet": "B"}).press("Read it again")
    page.click("Store the list")
    assert course.rows() == [("乙二", "02")]


def test_a_list_that_cannot_be_used_says_why(course):
    assert "PDF" in course.preview(b"%PDF-1.4", 400).text("#file-hint")
    page = course.preview("Name,Student number\nAna,1.2E+11\n")
    assert "damaged" in page.text(".problem") and not page.all("[name=store]")


def test_a_second_list_adds_and_updates_and_drops_only_who_is_ticked(course):
    room, slips = course.open_room(), course.slips()
    vote(course.student("Ana Secret"), room)
    second = "Name,Student number\nAna Newname,007\nCy,010\n"
    course.upload(second)
    assert [row[:2] for row in course.rows()] == [("Ana Newname", "007"), *THREE[1:], ("Cy", "010")]
    assert course.slips()["Ana Newname"] == slips["Ana Secret"] | {"name": "Ana Newname"}
    assert room.rows("totals")[0]["name"] == "Ana Newname"
    preview = course.preview(second)
    bo = preview.all("#absent input")[0]["value"]
    preview.form("#preview").fill({"drop": bo, "keep": None}).press("Store the list")
    assert [row[0] for row in course.rows()] == ["Ana Newname", "李明", "Cy"]
    assert [each.person.name for each in kept_list(course).students] == ["Ana Secret", "李明"]


def test_a_few_late_joiners_do_not_replace_the_list_that_takes_the_marks(course):
    course.upload("Cy 010")
    assert len(kept_list(course).students) == 3
    course.upload(LIST + "Cy,010,\n")
    assert len(kept_list(course).students) == 4


def test_one_student_is_added_once_and_corrected(course):
    form = course.page("/students").form("#add")
    assert "already" in form.fill({"name": "Cy", "number": "007"}).enter(400).text("#number-hint")
    assert "already" in form.fill({"name": "bo", "number": ""}).enter(400).text("#name-hint")
    form.fill({"name": "Bo", "number": "010"}).enter()
    form.enter().form("#details").fill({"name": "=Cy"}).enter()
    assert course.rows() == [*THREE, ("=Cy", "010")] and "'=Cy" in course.slips()


def test_deleting_a_student_or_a_course_leaves_nothing_of_them(new_server, location):
    teacher = Teacher(new_server(location))
    database, plain = teacher.app.extensions["classes"].store.database, teacher.open_room()
    plain.join("Outsider")
    empty, course = every_row(database, metadata), Course(teacher)
    course.upload(workbook(A=[["Name", "Student number"], *THREE]))
    room, ana, _assistant = course.open_room(), course.student("Ana Secret"), course.assistant()
    vote(ana, room)
    vote(course.student("Bo"), room)
    # So that she no longer looks like her row.
    course.student_page("Ana Secret").form("#details").fill({"name": "A", "number": "1"}).enter()
    course.student_page("A").click("Delete for good")
    ana.page(403)
    left, kept = every_row(database, metadata), kept_list(course).table.workbook
    assert [row["name"] for row in room.rows("answers")] == ["Bo"] and "Secret" not in repr(left)
    assert len(left["student_keys"]) == 2 and len(left["answers"]) == 1
    cells = openpyxl.load_workbook(io.BytesIO(base64.b64decode(kept))).active.values
    assert list(cells)[1:] == [(None, None), *THREE[1:]]
    course.page("/delete").click("Delete for good")
    assert every_row(database, metadata) == empty
    assert location.url or b"Secret" not in location.file.read_bytes()


def test_a_copy_has_the_settings_and_nobody(course):
    course.open_room()
    course.assistant()
    form = course.page("/settings").click("Copy for next term").form("#course-settings")
    copy = form.fill({"title": "Autumn"}).enter()
    assert not copy.all("#members") and not copy.click("Weeks").all(".rooms")
    assert not copy.click("Assistants").all("#assistants details")
    settings = copy.click("Course settings").form("#course-settings")
    assert (settings["time_zone"], settings["route"]) == ("Europe/Berlin", "term")
    assert len(course.rows()) == 3


def test_with_no_list_students_add_themselves_once(app, teacher):
    course, phone, laptop = Course(teacher), Student(app), Student(app)
    room = course.open_room()
    form = enter(phone, room).click("Add yourself").form("#enrol").fill({"name": "Ana"})
    form.enter()
    # A double tap loses the first answer's cookie.
    phone.client.delete_cookie("harness_lab_student")
    own = form.enter()
    again = enter(laptop, room).click("Add yourself").form("#enrol").fill({"name": " ANA"})
    assert "already" in again.enter(400).text("#name-hint")
    assert give_code(laptop, own.text("#own-code")).text("#who") == "Ana"
    course.student_page("Ana").click("Replace the link and code")
    form.enter(400)
    course.upload("Bo 008")
    again.fill({"name": "Mallory"}).enter(403)
    assert [row[0] for row in course.rows()] == ["Ana", "Bo"]


def test_of_many_who_add_one_number_on_two_servers_one_gets_in(new_server, location):
    apps = new_server(location), new_server(location)
    course = Course(Teacher(apps[0]))
    pages = [Student(apps[n % 2]).get(f"/course/enrol/{course.id}") for n in range(6)]
    forms = [
        page.form("#enrol").fill({"name": f"S{n}", "number": "7"}) for n, page in enumerate(pages)
    ]
    with ThreadPoolExecutor(6) as pool:
        statuses = pool.map(lambda form: form.enter(None).response.status_code, forms)
    assert sorted(statuses) == [200, *[400] * 5] and len(course.rows()) == 1


def test_a_corrected_student_keeps_their_row_unless_its_number_is_anothers(course):
    essay = Homework(course, "written", prompt="Why?")
    essay.mark("Ana Secret", "9")
    essay.mark("Bo", "7")
    course.student_page("Ana Secret").form("#details").fill({"name": "An", "number": "7"}).enter()
    course.student_page("Bo").form("#details").fill({"number": "080"}).enter()
    assert [course.exported()[name][2] for name in ("Ana Secret", "Bo")] == ["9", "7"]
    course.page("/students").form("#add").fill({"name": "Cy", "number": "008"}).enter()
    essay.mark("Cy", "1")
    assert course.exported()["Bo"][2] == ""
    assert "Bo 080, Cy 008" in course.page("/export").text()


def test_namesakes_cannot_be_made_alike_by_correcting_an_email(course):
    for email in ("a@example.org", "b@example.org"):
        page = course.page("/students").form("#add").fill({"name": "Cy", "email": email}).enter()
    page.form("#details").fill({"email": "a@example.org"}).enter(400)


def test_a_shared_email_does_not_replace_a_student_but_carries_a_corrected_number(course):
    course.upload("Name,Student number,Email\nAna Secret,070,ana@example.org\n")
    course.upload("Name,Student number,Email\nCy Other,010,ana@example.org\n")
    assert course.rows() == [
        ("Ana Secret", "070"),
        ("Bo", "008"),
        ("李明", "009"),
        ("Cy Other", "010"),
    ]


def test_namesakes_with_no_numbers_each_have_their_own_row(teacher):
    course = Course(teacher)
    course.upload("Name,Class\n王伟,A\n王伟,B\nBo,A\n")
    course.student_page("王伟").click("Delete for good")
    Homework(course, "written", prompt="Why?").mark("王伟", "7")
    rows = course.page("/marks").response.data.decode().splitlines()
    assert [row[:6] for row in rows if "王伟" in row] == ["王伟,B,7"]


def test_a_count_of_rows_with_a_gap_is_no_student_number(teacher):
    course = Course(teacher)
    course.upload("No,Name\n1,Ana\n2,Bo\n4,Cy\n5,Di\n")
    assert course.rows() == [(name, "") for name in ("Ana", "Bo", "Cy", "Di")]


def test_a_pasted_phone_number_is_not_the_students_number(teacher):
    course = Course(teacher)
    preview = course.preview(
        "张三 2023001 13800138000\n2 李四 13900139000 2023002\n李明 19307130012 190301"
    )
    assert "several numbers" in preview.text()
    preview.click("Store the list")
    assert course.rows() == [("张三", "2023001"), ("李四", "2023002"), ("李明", "19307130012")]


def test_canvass_id_holds_when_number_and_name_change(teacher):
    course, headings = Course(teacher), "Student,ID,SIS User ID,SIS Login ID,Section\n"
    course.upload(headings + '"Lee, Ann",51,T001,alee,A\n')
    course.upload(headings + '"Lee, Ann Marie",51,2027001,alee,A\n')
    assert course.rows() == [("Ann Marie Lee", "2027001")]
