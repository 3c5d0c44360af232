"""One marked-up string goes into all that people can fill in, and every link is then followed.

`test_page_safety.py` does the same for each field of each chapter.
"""

import csv
import io
import json
from urllib.parse import urljoin, urlsplit
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from core.exercises import ExerciseSet, making
from core.formats import documents, links
from core.model.examples import retell
from tests.app.classroom.people import CHAPTER, EXERCISES, Teacher, right_answer
from tests.app.sample_scenarios import address
from tests.app.visitor import Visitor

# A formula, an attribute's end, a tag, CDATA's end, an entity and a template, in a name's length.
MARKUP = "=\"'></title><x-bad on=1>]]>&lt;{{7*7}}"
NEW_HEADER = "\r\nX-Bad: 1"


def marked_up(exercise):
    scenario = retell(exercise.scenario, {exercise.scenario["task"]["subject"]: MARKUP})
    return making.from_scenario(CHAPTER, scenario, exercise.kind, MARKUP)


MARKED = tuple(map(marked_up, EXERCISES))
SET = links.encode(documents.write_set(ExerciseSet(MARKUP + NEW_HEADER, MARKED)))


def shows_it_as_text(page):
    """Fails if the string became more than text. Returns whether it is there at all."""
    response = page.response
    assert "X-Bad" not in response.headers
    assert not [value for _name, value in response.headers if "<" in value or "\n" in value]
    if response.mimetype == "text/csv":
        rows = csv.reader(io.StringIO(response.data.decode("utf-8-sig")))
        cells = [cell for row in rows for cell in row]
        assert not [cell for cell in cells if cell.startswith("=")]
        return "'" + MARKUP in cells
    if response.mimetype.endswith("xml"):
        root = ElementTree.fromstring(response.data)
        assert not [tag for tag in root.iter() if "x-bad" in tag.tag]
        # Moodle shows these texts as HTML, so they are escaped twice.
        texts = [tag.findtext("text") for tag in root.iter() if tag.get("format") == "html"]
        return html_shows_it("".join(texts))
    return response.mimetype == "text/html" and html_shows_it(response.text)


def html_shows_it(html):
    assert "<x-bad" not in html
    assert "\"'>" not in html
    soup = BeautifulSoup(html, "html.parser")
    texts = soup.get_text() + "".join(tag["value"] for tag in soup.select("[value]"))
    # Wherever it is, it is whole: escaped neither twice nor by half, and not run as a template.
    assert texts.count("<x-bad on=1>]]>&lt;{{7*7}}") == texts.count("x-bad")
    return MARKUP in texts


def crawl(*pages):
    """Each address once, whatever its query. Returns the ends of those that show the string."""
    waiting, seen, showing = list(pages), {urlsplit(page.url).path for page in pages}, set()
    while waiting:
        page = waiting.pop(0)
        if shows_it_as_text(page):
            showing.add(urlsplit(page.url).path.rpartition("/")[2])
        if page.response.mimetype != "text/html":
            continue
        for tag in page.all("main a[href], main img[src]"):
            url = urlsplit(urljoin(page.url, tag.get("href") or tag["src"]))
            wanted = url.query.startswith(("s=", "to=")) or "room" in url.path
            if wanted and url.netloc == "localhost" and url.path not in seen:
                seen.add(url.path)
                waiting.append(page.visitor.get(url.geturl()))
    return showing


@pytest.mark.parametrize("language", ["en", "zh"])
def test_it_stays_text_in_a_set_and_all_that_is_made_of_it(app, language):
    teacher = Teacher(app, headers={"Accept-Language": language})
    scenario = address(CHAPTER.number, MARKED[0].scenario)
    pages = list(map(teacher.get, (f"/sets?s={SET}", f"/sets/key/B?s={SET}", scenario)))
    showing = crawl(*pages, pages[-1].form().press("exercise"))
    assert showing >= {"sets", "A", "B", "moodle", "set", "37", "exercise"}


@pytest.mark.parametrize("exercise", MARKED, ids=lambda exercise: exercise.kind)
def test_it_stays_text_in_practice(app, exercise):
    token = links.encode({"kind": "exercise", "exercise": documents.write_exercise(exercise)})
    page = Visitor(app).get(f"/practice/exercise?s={token}")
    form = page.form("form:has([name=_do][value=mark])")
    pages = (page, form.press("hint"), form.fill(typed_answer(exercise)).press("mark"))
    assert all(map(shows_it_as_text, pages))


def typed_answer(exercise):
    if exercise.kind != "repair":
        return right_answer(exercise)
    return right_answer(exercise) | {"task.subject": MARKUP + " typed"}


def test_it_stays_text_in_a_live_room(teacher):
    room = teacher.open_room(SET, title=MARKUP, asks_number="on")
    student = room.join(MARKUP, number=MARKUP)
    for number, exercise in enumerate(MARKED, 1):
        room.press(f"{number}:first")
        pages = [student.page(), student.answer(typed_answer(exercise)), room.page("/projector")]
        pages += [room.page(), room.press(f"{number}:reveal"), student.page()]
        assert all(map(shows_it_as_text, [*pages, room.page("/projector")]))
    showing = crawl(teacher.get("/teach"), room.page())
    assert showing >= {"teach", "students", "report", "delete", "answers.csv", "totals.csv"}


def test_it_stays_text_in_a_self_paced_room(teacher):
    room = teacher.open_room(SET, title=MARKUP, pace="self")
    assert shows_it_as_text(room.join(MARKUP).landed)
    assert crawl(room.page()) >= {room.id, "projector", "report"}


def test_it_stays_text_in_a_refusal(app, teacher, room):
    unfit = documents.write_exercise(EXERCISES[0]) | {"options": [MARKUP, "other"]}
    upload = teacher.get("/teach").form("#from-file")
    refusals = [
        Visitor(app).post("/open", {"link": MARKUP}, 400),
        Visitor(app).get("/join").form("#join").fill({"code": MARKUP}).enter(None),
        room.join(MARKUP * 2, status=400).landed,
        teacher.get("/teach").form("#from-link").fill({"link": MARKUP}).enter(400),
        upload.attach("file", json.dumps({"exercises": [unfit]}).encode()).enter(400),
    ]
    assert [shows_it_as_text(page) for page in refusals] == [True] * len(refusals)
