"""From setting homework, through code that is handed in on a phone, to the exported mark."""

import csv

from playwright.sync_api import expect

from core.formats import documents, links
from tests.app.classroom.test_python import WINNER
from tests.app.courses.test_homework import CHOICE
from tests.browser.audit import PHONE, audit
from tests.browser.steps import follow


def downloaded(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def start_a_course(teacher, teacher_link):
    """Leaves the teacher at its homework. Returns the two students' links."""
    teacher.goto(teacher_link)
    teacher.get_by_role("link", name="Start a course").click()
    teacher.get_by_label("Course title").fill("Spring")
    teacher.get_by_role("button", name="Start the course").click()
    teacher.locator("#pasted").fill("学号,姓名\n007,李明\n008,王芳\n")
    teacher.get_by_role("button", name="Read the list").click()
    teacher.get_by_role("button", name="Store the list").click()
    slips = [slip["link"] for slip in downloaded(teacher, "CSV for a mail merge")]
    teacher.get_by_role("link", name="Homework").click()
    return slips


def test_code_from_a_phone_reaches_the_gradebook_and_the_export(new_page, server, teacher_link):
    teacher, phone = new_page(timezone_id="Asia/Shanghai"), new_page(viewport=PHONE)
    link, _other = start_a_course(teacher, teacher_link)
    teacher.locator("#new").get_by_role("link", name="Mission").click()
    teacher.get_by_label("Mission", exact=True).select_option("poisoned-ticket")
    teacher.get_by_label("To be played with").select_option("python")
    teacher.get_by_label("Opens").fill("2020-01-01T08:00")
    audit(teacher)
    teacher.get_by_role("button", name="Set the assignment").click()

    phone.goto(link)
    phone.get_by_role("link", name="中文").click()
    phone.locator("#due a").click()
    phone.get_by_role("link", name="打开实战").click()
    phone.locator("#code").fill(WINNER)
    phone.locator("#run").click()
    expect(phone.locator("#debrief")).to_be_visible()
    phone.locator(".hand-in a").click()
    phone.get_by_role("link", name="打开实战").click()
    expect(phone.locator("#code")).not_to_have_value(WINNER)
    with phone.expect_response(lambda response: response.request.method == "GET"):
        phone.locator("#days button").last.click()
    phone.reload()
    phone.locator("#last-harness a").click()
    expect(phone.locator("#code")).to_have_value(WINNER)
    expect(phone.locator("#last-harness")).to_be_hidden()
    phone.get_by_role("button", name="交作业").click()
    expect(phone.locator("#receipt")).to_have_attribute("data-judged", "yes", timeout=60_000)
    expect(phone.locator("#sent pre")).to_have_text(WINNER)
    audit(phone)
    mark = phone.locator("#score-of-this").inner_text().removesuffix("%")
    assert int(mark) >= 80

    teacher.get_by_role("link", name="Gradebook").click()
    expect(teacher.locator("#gradebook tbody b")).to_have_text([mark, "–"])
    audit(teacher)
    teacher.get_by_role("link", name="Export the marks").click()
    rows = downloaded(teacher, "Download marks.csv")
    assert [(row["学号"], row["Mark out of 100"]) for row in rows] == [
        ("007", mark),
        ("008", ""),
    ]
    assert link[-32:] not in server.output()


def test_an_unsent_answer_or_mark_waits_for_its_own_writer(new_page, teacher_link):
    teacher, phone = new_page(timezone_id="Asia/Shanghai"), new_page(viewport=PHONE)
    his, hers = start_a_course(teacher, teacher_link)
    follow(teacher, teacher.locator("#new").get_by_role("link", name="Written answer"))
    teacher.locator("#prompt").fill("Why?")
    teacher.get_by_label("Opens").fill("2020-01-01T08:00")
    teacher.reload()
    teacher.get_by_role("button", name="Set the assignment").click()

    def open_the_answer(link):
        phone.goto(link)
        follow(phone, phone.locator("#due a"))
        return expect(phone.locator("#text"))

    open_the_answer(his).to_have_value("")
    phone.locator("#text").fill("Half a thought")
    follow(phone, phone.get_by_role("link", name="中文"))
    expect(phone.locator("#text")).to_have_value("Half a thought")
    open_the_answer(hers).to_have_value("")
    phone.locator("#text").fill("Left behind")
    open_the_answer(his).to_have_value("Half a thought")
    follow(phone, phone.get_by_role("button", name="交作业"))
    phone.goto(his)
    follow(phone, phone.locator(".seat button"))
    open_the_answer(hers).to_have_value("")

    teacher.reload()
    follow(teacher, teacher.get_by_role("link", name="Mark on one page"))
    teacher.get_by_label("Mark out of").fill("3")
    teacher.get_by_label("Comment").fill("Go on.")
    other = teacher.context.new_page()
    other.goto(teacher.url)
    other.get_by_label("Mark out of").fill("5")
    follow(other, other.get_by_role("button", name="Save the marks"))
    teacher.reload()
    expect(teacher.get_by_label("Comment")).to_have_value("Go on.")
    expect(teacher.get_by_label("Mark out of")).to_have_value("5")

    # A hand-in's own page posts to the student's, which has an older draft.
    follow(teacher, teacher.get_by_role("link", name="李明"))
    teacher.get_by_label("Comment").fill("First thought")
    follow(teacher, teacher.get_by_role("link", name="Hand-in 1"))
    teacher.get_by_label("Mark out of").fill("8/10")
    teacher.get_by_label("Comment").fill("Last word")
    follow(teacher, teacher.get_by_role("button", name="Save the mark"))
    expect(teacher.get_by_label("Comment")).to_have_value("Last word")
    teacher.goto(teacher_link)
    follow(teacher, teacher.locator('[action$="/sign-out"] button'))
    assert teacher.evaluate("sessionStorage.length") == 0


def test_a_draft_outlasts_sending_until_it_is_stored(new_page, teacher_link):
    teacher, phone = new_page(timezone_id="Asia/Shanghai"), new_page(viewport=PHONE)
    his, _hers = start_a_course(teacher, teacher_link)
    follow(teacher, teacher.locator("#new").get_by_role("link", name="A set of questions"))
    empty_form, questions = teacher.url, [CHOICE, CHOICE | {"question": "And?"}]
    teacher.locator("#link").fill(links.encode(documents.set_of("", questions)))
    teacher.get_by_label("Opens").fill("2020-01-01T08:00")
    follow(teacher, teacher.get_by_role("button", name="Set the assignment"))
    teacher.goto(empty_form)
    expect(teacher.locator("#link")).to_have_value("")

    phone.goto(his)
    follow(phone, phone.locator("#due a"))
    first, second = (phone.locator(f"[name=q{n}-choice]").last for n in (1, 2))
    first.check()
    follow(phone, phone.get_by_role("button", name="Hand in"))
    expect(phone.locator("#unanswered")).to_be_visible()
    second.check()
    phone.route("**/homework/*", lambda route: route.abort(), times=1)
    follow(phone, phone.get_by_role("button", name="Hand in"))
    phone.goto(his)
    follow(phone, phone.locator("#due a"))
    assert first.is_checked() and second.is_checked()
