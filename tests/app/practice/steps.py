"""What a learner does in practice."""

from core.chapters import all_chapters
from core.exercises import making, marking
from core.formats import documents, links
from tests.app.sample_scenarios import stale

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


def open_exercise(visitor, kind="predict", scenario=None, number=37, prompt=""):
    exercise = making.from_scenario(CHAPTERS[number], scenario or stale(), kind, prompt)
    return visitor.post("/practice/exercise", {"s": token_of(exercise)})


def token_of(exercise):
    return links.encode({"kind": "exercise", "exercise": documents.write_exercise(exercise)})


def exercise_on(page):
    return documents.read_exercise(links.decode(page.token, "exercise")["exercise"])


def answer(page, values, status=200):
    return page.form("#exercise").fill(values).press("mark", status)


def answer_rightly(page, exercise):
    if exercise.options:
        return answer(page, {"choice": marking.right_choices(exercise)[0]})
    model = exercise.repair.model_answer()
    typed = {path: as_typed(value) for path, value in model["set"].items()}
    return answer(page, typed | ({"move": model["do"]} if model["do"] else {}))


def as_typed(value):
    if isinstance(value, bool):
        return str(value).lower()
    return ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)


def standings(visitor):
    items = visitor.get("/practice").all("[data-standing]:not([data-standing=new])")
    return {item["data-check"]: item["data-standing"] for item in items}


def is_right(page):
    return page.one(".mark")["data-right"] == "true"
