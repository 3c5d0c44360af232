"""Practice, as a browser without scripts sees it."""

from urllib.parse import parse_qs, urlsplit

import pytest

from app.practice.cookie import NAME
from core.chapters import all_chapters
from core.exercises import KINDS, ExerciseSet, making, marking
from core.formats import documents, links
from tests.app.scenarios import READY, STALE, address, example, noise, scenario_in, stale

CHAPTERS = all_chapters()
FROZEN_LINK = (
    "1eJx1UsGKFDEU_JXQFy9zEQ9CX2TZuy6sNxlCOnndHSedtC_JrMMy4A-I-AWDBw8i-FGCnvcTrKR3ehF2T53Oq1evql5u"
    "m531pmkb-kisbaRm83Bsb8_VmclYnVDUo5oTcdO-eLnBdZjmhPqfX9_-nr6Lu9PXH78_fb47ffkJqKM9uaZ9vmmiJq_Yhs"
    "KYVNyVb8zde9Kl-e1IomPl9fgsijCTt34QY8gcm9KKG4CcBYQPMtpUNH7IFJMNHpULJpFA4WxMZJZGgaJzgu0wpleAd9kM"
    "VGa98SRmFTFnT1zbaG8NeV1IYwrzZfDG3jO_DiKCTZPQyouORB8y4jgionNTMVIhFZ4ssD1CqcyLp6c99Exx9BQjSjEpV-"
    "4YzHRznVTK5Xr5pToz7mCpDJyCoVpTRgbvDrVNGdU5ulSJhsCW0PxuVSm1YtNs675G22G6udDFY0XdMC7kRFPgQ90-1uuV"
    "k3gGOtcktpheUVcc5hBVVcFUdwBtba9cJIRc0oE_aLvOw4CiwGvxOIhV5n_ufEjygQZDnO1JH7Rbcj3DcIC1Gvsq6VEB2i"
    "k7kbki7gNPa-GIzjCvfg3hNWsEZWSNtEqw2IUc86S8XERC7RLJPehsTpaoH89J1vlP0q3bWPcul61vj8d_q9RK0gz"
)
FROZEN_PROGRESS = "1.431eb7m.5543b7l"


def open_exercise(visitor, kind="predict", scenario=None, number=37, prompt=""):
    exercise = making.from_scenario(CHAPTERS[number], scenario or stale(), kind, prompt)
    token = links.encode({"kind": "exercise", "exercise": documents.write_exercise(exercise)})
    return visitor.post("/practice/exercise", {"s": token})


def exercise_on(page):
    return documents.read_exercise(links.decode(page.token, "exercise")["exercise"])


def answer(page, values, status=200):
    return page.form("#exercise").fill(values).press("mark", status)


def answer_rightly(page, exercise):
    if exercise.options:
        return answer(page, {"choice": marking.right_choices(exercise)[0]})
    model = exercise.repair.model_answer()
    typed = {path: as_typed(value) for path, value in model["set"].items()}
    return answer(page, {**typed, "move": model["do"]})


def as_typed(value):
    if isinstance(value, bool):
        return str(value).lower()
    return ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)


def standings(visitor):
    items = visitor.get("/practice").all("[data-standing]:not([data-standing=new])")
    return {item["data-check"]: item["data-standing"] for item in items}


def is_right(page):
    return page.one(".mark")["data-right"] == "true"


@pytest.mark.parametrize("number", CHAPTERS)
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_can_be_answered_in_every_chapter(visitor, number, kind):
    page = visitor.get(f"/practice?chapter={number}&kind={kind}&level=2&lang=zh")
    exercise = exercise_on(page)
    assert (exercise.chapter.number, exercise.kind) == (number, kind)
    assert page.repeated_ids() == []
    marked = answer_rightly(page, exercise)
    assert is_right(marked) and marked.text(".mark") == "答对了。"
    assert marked.all(".path .step") and marked.all("#decision .not-proved")


@pytest.mark.parametrize("kind", ["predict", "cause", "repair"])
def test_the_page_holds_no_answer_beforehand(visitor, kind):
    page = visitor.get(f"/practice?chapter=37&kind={kind}&check={STALE[1]}")
    assert exercise_on(page).decision.code == STALE[1]
    assert STALE[1] not in page.url and not page.all("#decision, .path, #hint, .key, [checked]")
    # As an option it is there once, and like any other.
    assert page.response.text.count(STALE[1]) == (kind == "predict")


def test_a_card_to_judge_holds_back_what_it_does_not_prove(visitor):
    page = open_exercise(visitor, "proves")
    assert "Needs a refresh" in page.text(".card") and "a refresh happened" not in page.text()
    assert "follows" not in str(page.one(".choices")) and "overreach" not in page.response.text


def test_a_card_to_judge_shows_the_checks_that_were_passed_before_it(visitor):
    passed = open_exercise(visitor, "proves").text(".passed")
    assert "Does the evidence lack a source? No" in passed
    assert "anything but current" not in passed and "lifecycle" not in passed


def test_a_number_in_a_text_field_can_be_told_from_a_text(visitor):
    for value, is_number in ((7, True), ("7", False)):
        page = open_exercise(visitor, scenario=example(12, {"task.id": value}), number=12)
        assert ("a number, not a text" in page.text(".scenario")) == is_number


def test_a_wrong_answer_is_explained_and_leads_on(visitor):
    page = answer(open_exercise(visitor), {"choice": READY[1]})
    assert not is_right(page) and page.decision == STALE
    assert "never gets that far" in page.text("#answer")
    assert "The evidence is not current" in page.text(".key")
    assert scenario_in(page.click("Open in the lab").token) == stale()
    another = exercise_on(page.click("Another like this"))
    assert another.decision.code == STALE[1] and another.scenario != stale()
    assert exercise_on(page.click("Next exercise")).chapter.number == 37


def test_a_hint_comes_on_request_and_keeps_what_was_typed(visitor):
    form = open_exercise(visitor, "repair").form("#exercise")
    page = form.fill({"task.budget": "An hour"}).press("hint")
    assert "Evidence › Freshness" in page.text("#hint")
    assert page.form("#exercise")["task.budget"] == "An hour" and standings(visitor) == {}


@pytest.mark.parametrize(
    ("kind", "values", "message"),
    [
        ("predict", {}, "Choose an answer first."),
        ("repair", {}, "Change a field or tick an action first."),
        ("repair", {"task.budget": "x" * 2001}, "Task › Budget (task.budget) is longer"),
    ],
)
def test_no_answer_gets_a_message_and_is_not_counted(visitor, kind, values, message):
    page = answer(open_exercise(visitor, kind), values, 400)
    assert message in page.text(".problem") and standings(visitor) == {}
    assert all(page.form("#exercise")[name] == text for name, text in values.items())


def test_the_server_holds_the_rules_and_the_facts(visitor):
    form = open_exercise(visitor, "repair").form("#exercise")
    assert "evidence.freshness" not in form.controls
    form.values["evidence.freshness"] = "current"
    page = form.fill({"task.budget": "An hour"}).press("mark")
    assert not is_right(page) and page.decision == STALE


def test_a_repair_is_compared_with_the_smallest(visitor):
    form = open_exercise(visitor, "repair").form("#exercise")
    page = form.fill({"move": [box["value"] for box in form.controls["move"][:3]]}).press("mark")
    assert is_right(page) and page.decision == READY
    assert "Changes: 3, where the smallest repair has 1." in page.text("#answer")
    assert "Get fresh evidence" in page.text(".key")


def test_a_value_that_no_control_holds_survives_a_repair(visitor):
    scenario = example(37, {"evidence.freshness": "stale", "task.subject": "two\nlines"})
    page = open_exercise(visitor, "repair", scenario)
    page = answer_rightly(page, making.from_scenario(CHAPTERS[37], scenario, "repair"))
    assert "Changes: 1," in page.text("#answer")
    assert scenario_in(page.click("Open in the lab").token)["task"]["subject"] == "two\nlines"


@pytest.mark.parametrize("odd", ["\0", "\r", "\n", "\ud83d"], ids=ascii)
def test_a_text_that_a_browser_would_alter_counts_as_no_change(visitor, odd):
    scenario = example(37, {"task.subject": f"a{odd}b", "evidence.freshness": "stale"})
    form = open_exercise(visitor, "repair", scenario).form("#exercise")
    assert form["task.subject"] == "a b"
    assert "Change a field or tick an action first." in form.press("mark", 400).text()


def test_progress_counts_an_answer_once_and_can_be_reset(visitor):
    page = answer(open_exercise(visitor), {"choice": STALE[1]})
    assert is_right(visitor.get(page.url)) and is_right(page.click("中文"))
    assert standings(visitor) == {STALE[1]: "right"}
    answer(open_exercise(visitor), {"choice": READY[1]})
    assert standings(visitor) == {STALE[1]: "missed"}
    visitor.get("/practice?lang=en").click("Yes, forget all of it")
    assert standings(visitor) == {}


def test_a_form_from_another_site_leaves_progress_alone(visitor):
    answer(open_exercise(visitor), {"choice": STALE[1]})
    visitor.post("/practice/reset", headers={"Sec-Fetch-Site": "cross-site"})
    assert standings(visitor) == {STALE[1]: "right"}


def test_a_miss_steers_the_next_exercises(visitor):
    answer(open_exercise(visitor), {"choice": READY[1]})
    codes = [exercise_on(visitor.get("/practice?chapter=all")).decision.code for _ in range(40)]
    # About half are expected; unsteered, fewer than one would be.
    assert codes.count(STALE[1]) >= 6


def test_progress_and_a_link_from_version_1_open(visitor):
    visitor.client.set_cookie(NAME, FROZEN_PROGRESS + ".ffffffr.x.", path="/practice")
    assert standings(visitor) == {STALE[1]: "missed", "evidence_source_missing": "learned"}
    page = visitor.get(f"/practice/exercise?s={FROZEN_LINK}")
    assert page.text(".prompt") == "审查 👩‍🏫"
    assert [box["value"] for box in page.all("[name=choice]")] == [
        "deprecated_skill_requires_human_review",
        READY[1],
        "external_execution_claim_requires_human_review",
        STALE[1],
    ]
    assert is_right(answer(page, {"choice": STALE[1]}))


@pytest.mark.parametrize("padding", [0, 1900], ids=["as a link", "too long for a link"])
def test_a_set_is_worked_through_in_order(visitor, padding):
    ready = documents.write_set(making.ready_set(CHAPTERS[5], "en"))
    for number, item in enumerate(ready["exercises"]):
        item["prompt"] = noise(padding * 10)[number * padding :][:padding]
    whole = documents.read_set(ready)
    page = visitor.post("/practice/set", {"s": links.encode(ready)})
    for number, exercise in enumerate(whole.exercises, 1):
        assert page.text("#place") == f"Exercise {number} of 10"
        if number == 1:
            wrong = set(exercise.options) - set(marking.right_choices(exercise))
            page = answer(page, {"choice": wrong.pop()})
        else:
            page = answer_rightly(page, exercise)
        assert (page.token is None) == bool(padding)
        page = page.click("Next exercise" if number < 10 else "See how you did")
    assert page.text("#score") == "9 of 10 right"
    assert page.click("Start this set again").text("#place") == "Exercise 1 of 10"


def test_the_next_exercise_keeps_what_was_asked_for(visitor):
    form = visitor.get("/practice").form("#start")
    page = form.fill({"chapter": "13", "kind": "cause", "level": "3"}).enter()
    page = answer_rightly(page, exercise_on(page)).click("Next exercise")
    asked = parse_qs(urlsplit(page.url).query)
    assert (asked["chapter"], asked["kind"], asked["level"]) == (["13"], ["cause"], ["3"])


def test_a_prompt_and_a_scenario_stay_text(visitor):
    marked = '<b id="x">"&amp;'
    scenario = example(37, {"evidence.freshness": "stale", "task.budget": marked})
    for kind in KINDS:
        page = open_exercise(visitor, kind, scenario, prompt=marked)
        assert page.text(".prompt") == marked and not page.all("#x")


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/practice?chapter=9", "“chapter” must be one of"),
        ("/practice?chapter=5&check=nothing", "“check” must be one of"),
        ("/practice?chapter=5&level=²", "“level” must be one of"),
        (f"/practice/exercise?s={FROZEN_LINK[:-9]}", "cut off or damaged"),
        (f"/practice/set?s={FROZEN_LINK}", "cut off or damaged"),
        (f"/practice/exercise?s={links.encode({'kind': 'exercise'})}", "must be an object"),
        (
            f"/practice/set?s={links.encode(documents.write_set(ExerciseSet('', ())))}",
            "no exercises",
        ),
    ],
    ids=range(7),
)
def test_a_bad_address_gets_a_message(visitor, path, message):
    assert message in visitor.get(path, 400).text()


def test_a_scenario_in_the_lab_becomes_an_exercise_and_a_chapter_leads_to_practice(visitor):
    chapter = visitor.get(address(37, stale()))
    assert scenario_in(chapter.click("Make this an exercise").token) == stale()
    assert exercise_on(chapter.click("Practise this chapter")).chapter.number == 37


@pytest.mark.parametrize("start", ["", "http://10.0.0.9:9000/lab/practice/exercise?chapter=37&s="])
def test_an_exercise_from_another_copy_opens_from_the_home_page(visitor, start):
    page = visitor.get("/").form("#open").fill({"link": start + FROZEN_LINK}).enter()
    assert page.text(".prompt") == "审查 👩‍🏫"
