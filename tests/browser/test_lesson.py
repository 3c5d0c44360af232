"""A whole lesson, with a teacher, a projector and three students."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.app.built_in_routes import built_in
from tests.app.classroom.people import AT_PAR, EXERCISES, MISSION, SET, right_answer, wrong_answer
from tests.browser.audit import PHONE, audit

NAMES = ("李明", "李明", "=1+1")
RIGHT = right_answer(EXERCISES[0])
# Polls are asked for at once, as on a phone that wakes, so that the test need not wait for them.
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


def second_window(new_page, page, url):
    """With the same cookies. A tab would not do: Chromium slows the one that is behind."""
    window = new_page()
    window.context.add_cookies(page.context.cookies())
    window.goto(url)
    return window


def as_teacher(page, teacher_link, path):
    """Takes the link's cookie without drawing the page that it leads to."""
    page.goto(page.request.get(teacher_link).url + path)


def open_room(page, teacher_link, *ticked, token=SET):
    as_teacher(page, teacher_link, f"/new?s={token}")
    for label in ticked:
        page.get_by_label(label).check()
    page.get_by_role("button", name="Open the room").click()
    return page.get_attribute("#join-link", "href")


def join(phone, link, name):
    phone.goto(link)
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name="Join").click()
    expect(phone.locator("#who")).to_contain_text(name)
    return phone


def choose(phone, answer):
    for name, values in answer.items():
        for value in [values] if isinstance(values, str) else values:
            control = phone.locator(f'[name="{name}"]')
            if name in ("choice", "move"):
                control.and_(phone.locator(f'[value="{value}"]')).check()
            elif control.evaluate("control => control.tagName") == "SELECT":
                control.select_option(value)
            else:
                control.fill(value)


def send(phone, answer):
    choose(phone, answer)
    phone.get_by_role("button", name="Send").click()


def reaches(phase, *pages):
    for page in pages:
        page.evaluate(WAKE)
    for page in pages:
        expect(page.locator("[data-phase]")).to_have_attribute("data-phase", phase)


def test_a_whole_lesson(new_page, teacher_link):
    teacher = new_page()
    link = open_room(teacher, teacher_link, "student number")
    projector = teacher.get_by_role("link", name="Projector")
    expect(projector).to_have_attribute("target", re.compile("."))
    wall = second_window(new_page, teacher, projector.evaluate("link => link.href"))
    phones = [new_page(viewport=PHONE) for _ in NAMES]
    code = wall.inner_text(".welcome .room-code")
    for number, (phone, name) in enumerate(zip(phones, NAMES, strict=True), 7):
        phone.goto(link.rpartition("/")[0])
        phone.get_by_label("Room code").fill(code.lower())
        phone.get_by_label("Your name").fill(name)
        phone.keyboard.press("Enter")
        phone.get_by_label("Student number").fill(f"00{number}")
        phone.keyboard.press("Enter")
        expect(phone.get_by_role("heading", name="You are in")).to_be_visible()
    expect(wall.locator("#count")).to_contain_text("3")

    def step(label, phase):
        teacher.locator("#controls").get_by_role("button", name=label, exact=True).click()
        reaches(phase, teacher)
        reaches(phase, wall, *phones)

    def vote(*answers):
        for phone, answer in zip(phones, answers, strict=True):
            send(phone, answer)
            expect(phone.locator(".receipt")).to_contain_text("Saved")
        expect(wall.locator("#count")).to_have_text("3 / 3 answered")
        expect(wall.locator(".chart")).to_have_count(0)

    for number, exercise in enumerate(EXERCISES):
        right, wrong = right_answer(exercise), wrong_answer(exercise)
        step("Next question" if number else "Start", "first")
        vote(right, wrong, wrong if number else right)
        if number == 0:
            expect(teacher.locator("#advice")).to_contain_text("discussion pays most")
            step("Close the vote and discuss", "discuss")
            step("Vote again", "second")
            vote(right, right, right)
            for page in (teacher, wall, phones[0]):
                audit(page)
        step("Reveal", "reveal")
        expect(wall.locator("#decision")).to_have_attribute("data-code", exercise.decision.code)
        expect(phones[1].locator(".mark")).to_have_text("Not this time." if number else "Right.")
    audit(wall)
    step("Ask a similar one", "first")
    expect(phones[0].locator("h1")).to_contain_text("Question 4a")
    step("Reveal the answer", "reveal")
    step("End the class", "ended")

    teacher.get_by_role("link", name="Read the report").click()
    expect(teacher.locator("#before, #after")).to_have_text(["67%", "100%"])
    audit(teacher)
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Totals as CSV").click()
    assert list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))[1:] == [
        ["1", "李明", "007", "4", "4", "4", "4", ""],
        ["2", "李明", "008", "4", "0", "1", "1", ""],
        ["3", "'=1+1", "009", "4", "1", "1", "1", ""],
    ]


def test_a_phone_out_of_touch_says_so_and_confirms_only_what_is_stored(new_page, teacher_link):
    teacher = new_page()
    phone = join(new_page(viewport=PHONE), open_room(teacher, teacher_link), "Ana")
    teacher.get_by_role("button", name="Start").click()
    # With no nudge: the page follows by itself.
    expect(phone.locator("#ballot")).to_be_visible()
    phone.context.set_offline(True)
    expect(phone.locator("#out-of-touch")).to_contain_text("Out of touch")
    choose(phone, RIGHT)
    expect(phone.locator("#out-of-touch")).to_contain_text("Not saved yet")
    expect(phone.locator(".receipt")).to_be_hidden()
    phone.context.set_offline(False)
    expect(phone.locator(".receipt")).to_contain_text("Saved")
    expect(phone.locator("#out-of-touch")).to_be_empty()

    choose(phone, wrong_answer(EXERCISES[0]))
    teacher.get_by_role("link", name="Rename or remove").click()
    teacher.get_by_label("Student name").fill("Anna")
    teacher.keyboard.press("Enter")
    expect(phone.locator("#who")).to_contain_text("Anna")
    expect(phone.locator(":checked")).to_have_value(wrong_answer(EXERCISES[0])["choice"])
    teacher.get_by_text("Remove…").click()
    audit(teacher)
    teacher.get_by_role("button", name="Remove, with their answers").click()
    expect(phone.locator("#error")).to_contain_text("removed")


def test_a_tap_is_the_vote_and_an_unsent_repair_is_not_dropped_in_silence(new_page, teacher_link):
    teacher, phone = new_page(), new_page(viewport=PHONE)
    phone.clock.set_system_time(0)
    join(phone, open_room(teacher, teacher_link), "Ana")
    teacher.get_by_role("button", name="Start").click()
    reaches("first", teacher, phone)
    requests = []
    for answer in (wrong_answer(EXERCISES[0]), RIGHT):
        with phone.expect_response(lambda response: response.request.method == "POST") as sent:
            choose(phone, answer)
        requests.append(sent.value.request)
    # The first is handled once more, as if the server had only now got to it.
    late = phone.request.fetch(requests[0])
    assert late.text() == requests[1].response().text() and "Saved" in late.text()
    teacher.locator("#ask-3").click()
    expect(phone.locator("h1")).to_contain_text("Question 3")
    expect(phone.locator("#problem")).to_be_empty()
    choose(phone, wrong_answer(EXERCISES[2]))
    teacher.get_by_role("button", name="Close the vote and discuss").click()
    reaches("discuss", teacher, phone)
    expect(phone.locator("#problem")).to_contain_text("did not count")


def test_a_tab_stops_when_its_browser_is_someone_elses(new_page, teacher_link):
    teacher, first = new_page(), new_page(viewport=PHONE)
    link = open_room(teacher, teacher_link)
    join(first, link, "Ana")
    second = join(first.context.new_page(), link, "Bo")
    first.bring_to_front()
    expect(first.locator("#error")).to_contain_text("Bo is using this browser now")
    audit(first)
    first.get_by_role("link", name="Get your seat back").click()
    first.get_by_label("Your name").fill("ana")
    first.keyboard.press("Enter")
    first.get_by_role("button", name="Go back to seat #1").click()
    expect(first.locator("#who")).to_contain_text("Ana #1")
    second.bring_to_front()
    expect(second.locator("#error")).to_contain_text("Ana is using this browser now")


# Each text on the stage: its size, and whether it is wholly in view.
TEXTS = """() => [...document.querySelectorAll("#stage *")]
  .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
  .filter((each) => each.checkVisibility() && each.offsetWidth > 1)
  .map((each) => {
    const [own, box] = [each, each.closest(".is-paged") ?? each.closest("#stage")]
      .map((element) => element.getBoundingClientRect());
    const floor = document.querySelector(".remote, .run-days").getBoundingClientRect().top;
    const seen = own.left >= box.left - 1 && own.right <= box.right + 1 && own.bottom <= floor;
    return [parseFloat(getComputedStyle(each).fontSize), seen];
  })"""


@pytest.mark.parametrize("chapter", [6, 41])
def test_the_projector_shows_all_of_a_long_question_at_18_px(new_page, teacher_link, chapter):
    wall = new_page(viewport={"width": 1280, "height": 720})
    as_teacher(wall, teacher_link, f"/new?chapter={chapter}")
    wall.get_by_role("button", name="Open the room").click()
    wall.goto(f"{wall.url}/projector")
    for phase in ("first", "discuss", "second", "reveal"):
        wall.locator("#next").click()
        reaches(phase, wall)
        pages = [wall.evaluate(TEXTS)]
        while wall.locator("#more").is_visible() and len(pages) < 4:
            wall.locator("#more").click()
            pages.append(wall.evaluate(TEXTS))
        assert min(size for size, _seen in pages[0]) >= 18
        assert all(any(seen for _size, seen in text) for text in zip(*pages, strict=True))


@pytest.mark.parametrize("week", [6, 8, 11])
def test_each_question_of_a_week_with_long_ones_fits_one_screen(new_page, teacher_link, week):
    wall = new_page(viewport={"width": 1280, "height": 720})
    exercises = built_in("term").stages[week - 1].exercises
    as_teacher(wall, teacher_link, "/routes/term")
    wall.locator(f"#stage-{week}").get_by_role("button", name="Open the room").click()
    wall.goto(f"{wall.url}/projector")
    for phase in ("first", "discuss", "second", "reveal") * len(exercises):
        wall.locator("#next").dispatch_event("click")
        expect(wall.locator("[data-phase]")).to_have_attribute("data-phase", phase)
        if phase != "reveal":
            assert all(size >= 18 and seen for size, seen in wall.evaluate(TEXTS))


def test_a_class_plays_a_mission(new_page, teacher_link):
    wall = new_page(viewport={"width": 1280, "height": 720})
    link = open_room(wall, teacher_link, token=MISSION)
    wall.goto(f"{wall.url}/projector")
    wall.locator("#next").click()
    expect(wall.locator("#stage")).to_contain_text("public tracker")
    assert min(size for size, _seen in wall.evaluate(TEXTS)) >= 18
    ana = join(new_page(viewport=PHONE), link, "Ana")
    bo = join(new_page(viewport=PHONE, java_script_enabled=False), link, "Bo")

    ana.get_by_text("Write permission rules").click()
    send(ana, {"rules": "# by Ana\nforbid shell(rm *)"})
    expect(ana.locator("#problem")).to_contain_text("Line 2")
    expect(ana.locator("#rules")).to_have_value("# by Ana\nforbid shell(rm *)")
    ana.locator("#rules").fill("# by Ana\ndeny shell(rm *)")
    for language, tag in (("中文", "zh-Hans"), ("English", "en")):
        ana.locator(".languages").get_by_text(language).click()
        expect(ana.locator("html")).to_have_attribute("lang", tag)
    expect(ana.locator("#rules")).to_have_value("# by Ana\ndeny shell(rm *)")
    expect(bo.locator("#setting-network")).to_be_hidden()
    for name, value in AT_PAR.items():
        bo.locator(f"#{name}-{value}").check()
    ana.locator("#comments-data").check()
    for phase in ("discuss", "first"):
        wall.locator("#next" if phase == "discuss" else "[name=to][value=back]").click()
        reaches(phase, wall, ana)
    expect(ana.locator("#comments-data")).to_be_checked()
    expect(ana.locator("#rules")).to_have_value("# by Ana\ndeny shell(rm *)")
    for phone in (ana, bo):
        send(phone, {})
        expect(phone.locator(".receipt")).to_have_text("Saved: your harness")
    ana.reload()
    expect(ana.locator("#ballot:not(.is-unsent) #comments-data")).to_be_checked()
    audit(ana)

    for phase in ("discuss", "second", "reveal"):
        wall.locator("#next").click()
        reaches(phase, wall)
    expect(wall.locator(".wins")).to_have_text("1 of 2 won")
    assert all(size >= 18 and seen for size, seen in wall.evaluate(TEXTS))
    reaches("reveal", ana)
    expect(ana.locator("#outcome")).to_contain_text("Lost")
    audit(ana)
    bo.get_by_role("link", name="Refresh").click()
    expect(bo.locator("#outcome")).to_contain_text("Won in 4 minutes")

    with wall.expect_event("load"):
        wall.locator(".faults a").first.click()
    expect(wall.locator("#harness pre")).to_have_text("deny shell(rm *)")
    assert "Ana" not in wall.content()
    assert min(size for size, _seen in wall.evaluate(TEXTS)) >= 18
    wall.get_by_role("button", name="Step").click()
    expect(wall.locator(".transcript > li:visible")).to_have_count(1)
    audit(wall)


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_a_double_click_is_one_step(new_page, teacher_link, script):
    teacher = new_page(java_script_enabled=script)
    phone = join(new_page(java_script_enabled=False), open_room(teacher, teacher_link), "Ana")
    teacher.locator("#next").click()
    expect(teacher.locator("#next")).to_have_text("Close the vote and discuss")
    phone.get_by_role("link", name="Refresh").click()
    send(phone, RIGHT)
    expect(phone.locator(".receipt")).to_contain_text("Saved")

    teacher.locator("#next").click(position={"x": 20, "y": 20})
    expect(teacher.locator("#next")).to_have_text("Vote again")
    # The page has already changed when the second half lands.
    if script:
        teacher.mouse.down(click_count=2)
        teacher.mouse.up(click_count=2)
    else:
        assert (
            teacher.eval_on_selector("#next", "b => getComputedStyle(b).animationName") == "settle"
        )
    teacher.get_by_role("button", name="Take back a step").click()
    expect(teacher.locator("#next")).to_have_text("Close the vote and discuss")


def test_a_self_paced_room_and_the_pages_around_it(new_page, teacher_link):
    teacher, phone = new_page(), new_page(viewport=PHONE)
    link = open_room(teacher, teacher_link, "Self-paced")
    join(phone, link, "Ana").locator("[name=choice]").first.check()
    phone.get_by_role("button", name="Send").click()
    expect(phone.locator(".mark")).to_be_visible()
    audit(phone)
    phone.get_by_role("link", name="Next exercise").click()
    expect(phone.locator("h1")).to_have_text("Exercise 2 of 4")
    expect(teacher.locator("#grid .cell")).to_have_count(1)
    audit(teacher)
    site = link.partition("/join")[0]
    for page, path in (
        *((teacher, path) for path in ("/teach", "/teach/network", f"/teach/new?s={SET}")),
        *((phone, path) for path in ("/join?lang=zh", "/teach")),
    ):
        page.goto(site + path)
        audit(page)


def test_a_student_sends_code(new_page, teacher_link):
    wall = new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    link = open_room(wall, teacher_link, token=MISSION)
    wall.goto(f"{wall.url}/projector")
    wall.locator("#next").click()
    reaches("first", wall)
    ana = join(new_page(viewport=PHONE, reduced_motion="reduce"), link, "Ana")
    ana.get_by_label("Write it in Python").check()
    send(ana, {"code": "# by Ana\ndef decide(step, look)"})
    expect(ana.locator("#problem")).to_contain_text("Line 2: SyntaxError")
    ana.locator("#code").press("Control+End")
    ana.keyboard.type(":\nreturn step['Ana']")
    code = "# by Ana\ndef decide(step, look):\n    return step['Ana']"
    audit(ana)

    wall.locator("#next").click()
    reaches("discuss", wall, ana)
    expect(ana.locator("#unsent-text pre")).to_have_text(code)
    wall.locator("#next").click()
    reaches("second", wall, ana)
    expect(ana.locator("#unsent-text")).to_be_hidden()
    ana.get_by_label("Write it in Python").check()
    expect(ana.locator("#code")).to_have_value(code)
    with ana.context.expect_page() as tried:
        ana.locator("#code").press("Control+Enter")
    expect(tried.value.locator(".code-fault")).to_contain_text("Line 3", timeout=30_000)
    tried.value.close()
    send(ana, {})
    expect(ana.locator(".receipt")).to_have_text("Saved: your code")

    wall.locator("#next").click()
    expect(wall.locator(".faults")).to_contain_text("error in the code", timeout=30_000)
    reaches("reveal", ana)
    expect(ana.locator(".code-fault")).to_contain_text("Line 3: KeyError")
    ana.locator("#watch").click()
    expect(ana.locator(".is-fault")).to_be_visible()
    audit(ana)
    with wall.expect_event("load"):
        wall.locator(".faults a").click()
    assert "Ana" not in wall.content()
    wall.get_by_role("link", name="Show the code").click()
    expect(wall.locator("#harness")).to_contain_text("# by Ana")
    assert min(size for size, _seen in wall.evaluate(TEXTS)) >= 18
    audit(wall)
