"""An archive from Moodle or Canvas, into the gradebook."""

import io
import json
import zipfile

import pytest

from core.exercises import challenges, lessons
from core.formats import links
from tests.app.classroom.people import AT_PAR, CHAPTER
from tests.app.classroom.test_guards import everything_stored
from tests.app.courses.people import Homework

WINNING = json.dumps(AT_PAR)


@pytest.fixture
def homework(course):
    return Homework(course, "mission", mission="poisoned-ticket", due="2002-01-01T00:00")


def upload(homework, files, status=200):
    with zipfile.ZipFile(raw := io.BytesIO(), "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    form = homework.page().form("#archive").attach("file", raw.getvalue(), "all.zip")
    return homework.judged(form.enter(status))


def test_a_moodle_archive_is_matched_and_marked_and_a_second_upload_changes_nothing(app, homework):
    files = {
        "Ana Secret_11_assignsubmission_file/settings.json": WINNING,
        "Bo_12_assignsubmission_file/scan.pdf": b"%PDF\0\xff",
        "Ming Li_13_assignsubmission_file/settings.json": WINNING,
    }
    asked = upload(homework, files).form("#settle")
    assert homework.grades() == ["10 / 10", "Not yet marked", "0 / 10 Not handed in"]
    assert "scan.pdf" in homework.page("/marks").text()
    assert "Another file" in asked.fill({"sender-2": "007"}).enter(400).text()
    assert "Another file" in asked.fill({"sender-2": "bo"}).enter(400).text()
    assert "from the list" in asked.fill({"sender-2": "Nobody"}).enter(400).text()
    homework.judged(asked.fill({"sender-2": "李明 009"}).enter())
    assert homework.grades() == ["10 / 10", "Not yet marked", "10 / 10"]
    before = everything_stored(app)
    assert upload(homework, files).text("#uploaded").endswith("3.")
    assert everything_stored(app) == before


def test_what_canvas_calls_late_needs_an_extension(homework):
    upload(homework, {"secretana_LATE_5_77_a.json": WINNING, "bo_6_78_a.json": WINNING})
    assert homework.grades()[:2] == ["0 / 10 Late", "10 / 10"]
    homework.extend("Ana Secret", "2002-01-02T00:00")
    assert homework.grades()[0] == "10 / 10"
    homework.edit(due="2002-01-03T00:00")
    assert homework.grades()[0] == "10 / 10"


def test_plain_files_go_by_number_or_name_and_written_ones_are_there_to_mark(course):
    essay = Homework(course, "written", prompt="Why?")
    files = {"007.txt": "Hers", "作业_李明.txt": "他的".encode("gb18030"), "008_李明.txt": "Whose?"}
    page = upload(essay, files)
    assert "Perhaps: Bo 008 · 李明 009" in page.text("#settle")
    assert [each.text for each in essay.page("/marks").all(".written")] == ["Hers", "他的"]


def test_what_is_no_zip_is_named(homework):
    page = homework.page().form("#archive").attach("file", b"text", "all.zip").enter(400)
    assert "not a zip" in page.text("#file-hint")


def test_a_later_zips_file_of_the_same_name_is_not_given_to_the_earlier_student(course):
    essay = Homework(course, "written", prompt="Why?")
    upload(essay, {"essay.txt": "Ana's words"}).form("#settle").fill({"sender-0": "007"}).enter()
    page = upload(essay, {"essay.txt": "Bo's words"})
    assert (
        course.student("Ana Secret").get(essay.own_address).form("#hand-in")["text"]
        == "Ana's words"
    )
    assert page.all("#settle")


def test_a_file_that_went_to_the_wrong_student_is_removed_and_given_again(course, homework):
    files = {"Ming Li_13_assignsubmission_file/s.json": WINNING}
    form = upload(homework, files).form("#settle")
    form.fill({"sender-0": "008"}).enter()
    assert form.enter().text("#uploaded").endswith("1.")
    assert "stored for Bo 008" in form.fill({"sender-0": "009"}).enter(400).text()
    assert not homework.work("Bo", course.assistant()).all("#remove-upload")
    homework.work("Bo").click("Remove this hand-in")
    homework.judged(upload(homework, files).form("#settle").fill({"sender-0": "009"}).enter())
    assert homework.grades()[1:] == ["0 / 10 Not handed in", "10 / 10"]


def test_only_an_uploaded_hand_in_can_be_removed_and_later_ones_keep_their_numbers(course):
    essay, bo = Homework(course, "written", prompt="Why?"), course.student("Bo")
    upload(essay, {"008.txt": "Not his"})
    form = essay.work("Bo").form("#remove-upload")
    essay.hand_in(bo, text="His")
    form.enter()
    store = course.teacher.app.extensions["classes"].store
    (his,) = store.hand_ins.summaries(course.id)
    form.fill({"arrived": str(his.arrived)}).enter()
    essay.hand_in(bo, text="His again")
    assert [each.text for each in essay.work("Bo").all("#tries a")] == ["Hand-in 3", "Hand-in 2"]


def test_files_that_only_look_like_one_canvas_users_are_not_joined(course):
    essay = Homework(course, "written", prompt="Why?")
    page = upload(essay, {"007_2027_1_essay.txt": "Hers", "008_2027_1_essay.txt": "His"})
    page.form("#settle").fill({"sender-0": "007", "sender-1": "008"}).enter()
    assert [each.text for each in essay.page("/marks").all(".written")] == ["Hers", "His"]
    page = upload(essay, {"lab_1_007_a.txt": "Hers", "lab_1_008_a.txt": "His"})
    assert "lab_1_008_a.txt + lab_1_007_a.txt" in page.text("#settle")


def test_an_email_is_offered_only_to_tell_namesakes_apart(course, homework):
    for email in ("a@example.org", "b@example.org"):
        course.page("/students").form("#add").fill({"name": "Cy", "email": email}).enter()
    offered = [each["value"] for each in upload(homework, {"x.txt": "?"}).all("#students option")]
    assert offered == [
        "Ana Secret 007",
        "Bo 008",
        "李明 009",
        "Cy a@example.org",
        "Cy b@example.org",
    ]


def test_the_right_file_after_a_removed_one_is_to_mark_and_outlasts_the_old_form(course):
    essay = Homework(course, "written", prompt="Why?")
    upload(essay, {"008.txt": "Not his"})
    essay.mark("Bo", "2")
    form = essay.work("Bo").form("#remove-upload")
    form.enter()
    upload(essay, {"008.txt": "His own"})
    assert form.enter().text(".written") == "His own"
    assert "1 to mark" in course.page("/homework").text()


def test_removing_a_file_removes_all_its_parts(course):
    homework = Homework(course, "challenges", chapter="37", points="9", due="2002-01-01T00:00")
    files = {}
    for each in lessons.lesson_of(CHAPTER).challenges:
        solved = challenges.model_attempt(each, "en").decision.scenario
        token = links.encode({"kind": "scenario", "chapter": 37, "scenario": solved})
        link = f"http://localhost/chapters/37?challenge={each.number}&s={token}"
        files[f"Bo_13_assignsubmission_file/{each.number}.txt"] = link
    upload(homework, files)
    assert homework.grades()[1] == "9 / 9"
    homework.work("Bo").click("Remove this hand-in")
    assert homework.grades()[1] == "0 / 9 Not handed in"


def test_a_new_unreadable_file_after_a_mark_is_to_mark(course):
    essay = Homework(course, "written", prompt="Why?")
    upload(essay, {"Bo_12_assignsubmission_file/draft.pdf": b"%PDF\0one"})
    essay.mark("Bo", "2")
    upload(essay, {"Bo_12_assignsubmission_file/final.pdf": b"%PDF\0two"})
    assert "1 to mark" in course.page("/homework").text()


def test_two_texts_of_one_name_are_both_kept(course):
    essay = Homework(course, "written", prompt="Why?")
    files = {
        "008/q1/answer.txt": "First part",
        "008/q2/answer.txt": "Second part",
        "007/a.txt": "A",
    }
    upload(essay, files)
    text = essay.work("Bo").text()
    assert "First part" in text and "Second part" in text
