"""A set's choice exercises as Moodle XML, with feedback for each answer."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from markupsafe import Markup

from ..bridge import core
from ..web.i18n import _, language, ngettext, words_of
from ..web.templating import macro

Exercise = core.exercises.Exercise
ExerciseSet = core.exercises.ExerciseSet
wording = core.exercises.sentences

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FOR_OUR_STYLES = re.compile(r'<svg.*?</svg>| data-part="[^"]*"')
# Users' text is escaped, so a plain quote is always the template's own.
_CLASS = re.compile(r' class="([\w-]+)[^"]*"')
_LABEL = re.compile(r'(?<=<p class="line"><span>)[^<]+')
_BOX = "border:1px solid #bbb;border-radius:6px;padding:6px 10px;margin:0 0 6px"
# Moodle has none of our stylesheets, and has its own meaning for names such as `card`.
_STYLES = {
    "prompt": "white-space:pre-wrap",
    "part": _BOX,
    "card": _BOX,
    "part-name": "margin:0;font-weight:bold;text-decoration:underline",
    "row-name": "margin:6px 0 0;font-weight:bold;border-bottom:1px solid #ddd",
    "line": "margin:0",
    "verbatim": "white-space:pre-wrap",
    "status": "margin:0;font-weight:bold;font-size:1.2em",
}


def can_export(exercises: ExerciseSet) -> bool:
    return any(exercise.options for exercise in exercises.exercises)


def left_out_note(exercises: ExerciseSet) -> str:
    """Names the exercises that an export leaves out. Empty if there are none."""
    numbers = [str(n) for n, each in enumerate(exercises.exercises, 1) if not each.options]
    if not numbers:
        return ""
    return ngettext(
        "Moodle cannot mark a repair, so the export leaves out exercise %(numbers)s.",
        "Moodle cannot mark a repair, so the export leaves out exercises %(numbers)s.",
        len(numbers),
        numbers=words_of(exercises.exercises[0].chapter).phrase("comma").join(numbers),
    )


def moodle_xml(exercises: ExerciseSet) -> bytes:
    quiz = Element("quiz")
    if note := left_out_note(exercises):
        quiz.append(ElementTree.Comment(f" {note} "))
    # In a category's path, a slash that is part of a name is doubled.
    own = " ".join(exercises.title.split()).strip("/ ").replace("/", "//")
    path = "/".join(filter(None, ["$course$/top/Harness Lab", own]))
    _add_text(SubElement(quiz, "question", type="category"), "category", path)
    for number, exercise in enumerate(exercises.exercises, 1):
        if exercise.options:
            quiz.append(_question(exercise, number))
    ElementTree.indent(quiz)
    text = ElementTree.tostring(quiz, encoding="unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_NOT_XML.sub("", text)}\n'.encode()


def _question(exercise: Exercise, number: int) -> Element:
    code, words = language.get(), words_of(exercise.chapter)
    question = Element("question", type="multichoice")
    # The zeros keep the set's order in a question bank that is sorted by name.
    kind = wording.kind_name(exercise.kind, code)
    _add_text(question, "name", f"{number:03} · {exercise.chapter.number} {words.title} · {kind}")
    _add_text(question, "questiontext", _self_styled(_html("question", exercise)), format="html")
    _add_text(question, "generalfeedback", _html("general_feedback", exercise), format="html")
    settings = {"single": "true", "shuffleanswers": "true", "answernumbering": "ABCD"}
    for name, value in ({"defaultgrade": "1"} | settings).items():
        SubElement(question, name).text = value
    right = core.exercises.marking.right_choices(exercise)
    for option in exercise.options:
        label = _paragraphs([wording.choice(exercise, option, code)])
        fraction = "100" if option in right else "0"
        answer = _add_text(question, "answer", label, fraction=fraction, format="html")
        feedback = _paragraphs(wording.feedback(exercise, option, code))
        _add_text(answer, "feedback", feedback, format="html")
    return question


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    # As Markup, the text would have ElementTree's own escapes escaped once more.
    SubElement(element, "text").text = str(text)
    return element


def _html(name: str, exercise: Exercise) -> str:
    return str(macro("sets/moodle.html", name)(exercise)).strip()


def _paragraphs(sentences: list[str]) -> str:
    return "".join(Markup("<p>{}</p>").format(sentence) for sentence in sentences)


def _self_styled(html: str) -> str:
    def style(match: re.Match[str]) -> str:
        return f' style="{_STYLES[match[1]]}"' if match[1] in _STYLES else ""

    html = re.sub(r"\s*\n\s*(?=<)", " ", _FOR_OUR_STYLES.sub("", html))
    # The lab parts a label from its value by columns.
    html = _LABEL.sub(lambda label: _("%(label)s:", label=label[0]), html)
    html = re.sub(r'(<p class="not-proved"><b>[^<]+</b>)', r"\1<br>", html)
    return _CLASS.sub(style, html)
