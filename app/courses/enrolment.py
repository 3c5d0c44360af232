"""Changing who is in a course, and keeping the teacher's own list in step."""

import json
from collections.abc import Collection, Sequence

from ..classroom import phrases
from ..classroom.logic.ids import new_id
from ..classroom.state import classes
from ..classroom.storage.records import Course, ListRevision, Member
from ..web import workers
from .lists import ClassList, Person, merge, without_student
from .lists.merging import pair


def person_of(member: Member) -> Person:
    return Person(member.name, member.number, member.email, member.username, member.canvas_id)


def own_list(course: Course) -> ClassList | None:
    stored = classes().store.members.own_list(course.id)
    return ClassList.from_data(json.loads(stored)) if stored else None


class ListUpload:
    """What a list would do to a course."""

    def __init__(self, course: Course, class_list: ClassList) -> None:
        self.course, self.class_list = course, class_list
        self.members = {each.id: each for each in classes().store.members.of_course(course.id)}
        self._people = {id: person_of(each) for id, each in self.members.items()}
        self.merge = merge(self._people, [each.person for each in class_list.students])

    def store(self, dropped: Collection[str], keeps_list: bool) -> bool:
        """False if the course's students have changed meanwhile."""
        removed = [self.members[id] for id in self.merge.absent if id in dropped]
        after = {id: each for id, each in self.members.items() if each not in removed}
        after |= {id: after[id]._replace(**vars(each)) for id, each in self.merge.updated.items()}
        for person in self.merge.added:
            added = Member(new_id(), self.course.id, **vars(person))
            after[added.id] = added
        if keeps_list:
            after = self._with_rows(after)
            stored: str | None = _as_json(self.class_list)
        else:
            stored = _list_without(self.course, removed, list(self.members.values()))
        revision = ListRevision(
            added=[each for id, each in after.items() if id not in self.members],
            changed=[each for id, each in after.items() if self.members.get(id, each) != each],
            removed=[each.id for each in removed],
            own_list=stored,
            ends_enrolling=True,
        )
        return revise(self.course, revision)

    def _with_rows(self, members: dict[str, Member]) -> dict[str, Member]:
        listed = self.class_list.students
        people = {id: person_of(each) for id, each in members.items()}
        paired, _unclear = pair([each.person for each in listed], people)
        rows = {id: listed[at].rows[0] for at, id in paired.items()}
        # Namesakes with nothing else to go by are added in the order of their rows.
        unpaired = [each for at, each in enumerate(listed) if at not in paired]
        for id in (id for id in members if id not in rows and id not in self.members):
            if own := next((each for each in unpaired if each.person == people[id]), None):
                unpaired.remove(own)
                rows[id] = own.rows[0]
        return {id: each._replace(list_row=rows.get(id)) for id, each in members.items()}


def remove(course: Course, id: str) -> None:
    """With all that is theirs, and their rows in the teacher's own list."""
    while True:
        everyone = classes().store.members.of_course(course.id)
        removed = [each for each in everyone if each.id == id]
        stored = _list_without(course, removed, everyone)
        if not removed or revise(course, ListRevision(removed=[id], own_list=stored)):
            return
        course = classes().store.courses.get(course.id) or phrases.no_course()


def revise(course: Course, revision: ListRevision) -> bool:
    is_done = classes().store.members.revise(course, revision)
    forget_rooms(course)
    return is_done


def forget_rooms(course: Course) -> None:
    """So that this server sees a change at once. Others do when their caches expire."""
    for room in classes().store.rooms.of_course(course.id):
        classes().forget(room.id)


def _list_without(
    course: Course, removed: Sequence[Member], everyone: Sequence[Member]
) -> str | None:
    """None if it stays as it is. A workbook takes a while, so this is before the transaction."""
    class_list = own_list(course) if removed else None
    return workers.run(_without, class_list, removed, everyone) if class_list else None


def _without(class_list: ClassList, removed: Sequence[Member], everyone: Sequence[Member]) -> str:
    """A job. It goes by a member's row, since their name and number may have been corrected."""
    owned, gone = ({each.list_row for each in some} for some in (everyone, removed))
    unowned = [each for each in class_list.students if each.rows[0] not in owned]
    rowless = {each.id: person_of(each) for each in removed if each.list_row is None}
    paired, _unclear = pair([each.person for each in unowned], rowless)
    own = [each for each in class_list.students if each.rows[0] in gone]
    for student in (*own, *(unowned[at] for at in paired)):
        class_list = without_student(class_list, student)
    return _as_json(class_list)


def _as_json(class_list: ClassList) -> str:
    return json.dumps(class_list.to_data())
