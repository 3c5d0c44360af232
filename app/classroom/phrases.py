"""Words that several of a class's pages share. Templates have this module as `class_words`."""

import json
from string import ascii_uppercase

from ..bridge import core
from ..web.i18n import _, language, words_of
from .round import ROUND
from .storage.records import MAX_STUDENTS, Answer, Phase, Refused

__all__ = ["ROUND"]


def phase(name: Phase) -> str:
    return {
        Phase.WAITING: _("Not started"),
        Phase.FIRST: _("Answer alone"),
        Phase.DISCUSS: _("Discuss"),
        Phase.SECOND: _("Answer again"),
        Phase.REVEAL: _("Reveal"),
        Phase.WORKING: _("Taking answers"),
        Phase.ENDED: _("Ended"),
    }[name]


def not_admitted(reason: Refused) -> str:
    return {
        Refused.GONE: _("This room does not exist. It may have been deleted."),
        Refused.CLOSED: _("This class has ended."),
        Refused.LOCKED: _("This room is locked. Ask the teacher to unlock it."),
        Refused.FULL: _("This room is full: it holds %(n)s students.", n=format(MAX_STUDENTS, ",")),
    }[reason]


def kind(name: core.exercises.Kind) -> str:
    return core.exercises.sentences.kind_name(name, language.get())


def check(chapter_number: int, check_id: str) -> str:
    """Its id will do for a check that a later release has dropped."""
    chapter = core.chapters.all_chapters().get(chapter_number)
    found = chapter.checks.get(check_id) if chapter else None
    return str(words_of(chapter).check(found)["title"]) if chapter and found else check_id


def letter(exercise: core.exercises.Exercise, choice: str) -> str:
    options = exercise.options
    return ascii_uppercase[options.index(choice)] if choice in options else ""


def choice_in_any_variant(exercise: core.exercises.Exercise, choice: str) -> str:
    """Names a field without its value, which differs between students' variants."""
    try:
        if exercise.kind == "cause":
            return words_of(exercise.chapter).label(choice)
        return core.exercises.sentences.choice(exercise, choice, language.get())
    except KeyError:
        # An option that a later release has dropped.
        return ""


def own_answer(exercise: core.exercises.Exercise, answer: Answer) -> str:
    """Never how a repair came out, which would tell whether it is right."""
    if exercise.kind == "repair":
        return _("your repair")
    choice = json.loads(answer.choice)
    text = core.exercises.sentences.choice(exercise, choice, language.get())
    return f"{letter(exercise, choice)} · {text}"


def own_changes(exercise: core.exercises.Exercise, answer: Answer) -> list[str]:
    """What a repair typed and ticked; nothing for another kind."""
    if exercise.kind != "repair":
        return []
    given, words, changes = json.loads(answer.given), words_of(exercise.chapter), []
    for line in exercise.repair.lines:
        if line.path in given["set"]:
            value = words.show(given["set"][line.path], line.field)
            changes.append(words.phrase("edit_set", field=words.label(line.path), value=value))
        ticked = (edit for name, edit in line.moves.items() if name in given["do"])
        changes += [core.explain.sentences.action(words, edit) for edit in ticked]
    return changes
