"""The same tests on SQLite and on PostgreSQL."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import func, select

from app.classroom.storage import rooms, schema, students, tables
from app.classroom.storage.batches import Batches
from app.classroom.storage.errors import StorageError, Trouble
from app.classroom.storage.records import Answer, Phase, Position, Refused, StoredExercise, Student
from app.classroom.storage.store import Store

STORED = [
    StoredExercise(37, "check", "predict", '{"n": 1}'),
    StoredExercise(37, "check", "cause", '{"n": 2}'),
]
FIRST, DISCUSS = Position(1, Phase.FIRST), Position(1, Phase.DISCUSS)


def open_room(store, id="r", self_paced=False):
    store.rooms.open("课 👩‍🏫", STORED, self_paced=self_paced, asks_number=True, id=id)
    store.students.join(id, "browser", "李明", "007")
    if not self_paced:
        store.rooms.move(id, 0, FIRST)


def answer(given="a", seat=1, question=1, vote=1):
    return Answer(seat, question, vote, given, given, given == "a")


def row_counts(store):
    with store.database.reading() as connection:
        return {
            name: connection.scalar(select(func.count()).select_from(table))
            for name, table in tables.metadata.tables.items()
        }


def together(*tasks):
    with ThreadPoolExecutor(16) as pool:
        return [future.result() for future in [pool.submit(*task) for task in tasks]]


def test_the_migrations_make_exactly_the_tables(store):
    with store.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
    revisions = ScriptDirectory(str(schema.MIGRATIONS)).walk_revisions()
    assert tuple(each.revision for each in revisions)[::-1] == schema.VERSIONS


def test_everything_is_there_after_a_restart(store, location):
    open_room(store)
    store.answers.record("r", answer())
    with closing(Store(location)) as again:
        room = again.rooms.get("r")
        assert (room.title, room.position) == ("课 👩‍🏫", FIRST)
        assert again.rooms.with_code(room.code) == room
        assert again.rooms.all() == [(room, 1)]
        assert again.rooms.document("r", 2) == '{"n": 2}'
        assert again.students.with_browser("r", "browser") == Student(1, "李明", "007")
        assert again.answers.own("r", 1, 1) == {1: answer()}


def test_a_code_that_is_taken_is_drawn_again(store, monkeypatch):
    monkeypatch.setattr(rooms, "_new_code", iter(["AAA", "AAA", "BBB"]).__next__)
    for id in ("r", "s", "s"):
        open_room(store, id)
    assert [room.code for room, _size in store.rooms.all()] == ["BBB", "AAA"]
    assert len(store.rooms.questions("s")) == 2


def test_a_live_vote_may_be_changed_and_a_self_paced_one_may_not(store):
    open_room(store, "live")
    open_room(store, "paced", self_paced=True)
    for id in ("live", "paced"):
        assert [store.answers.record(id, answer(given)) for given in "abb"] == [None] * 3
    stored = [[each.choice for each in store.answers.marks(id, 1)] for id in ("live", "paced")]
    assert stored == [["b"], ["a"]]


def test_the_same_holds_within_one_batch(store):
    open_room(store, "live")
    open_room(store, "paced", self_paced=True)
    votes = [(id, answer(given)) for given in "ab%" for id in ("live", "paced")]
    assert store.answers._store_all([*votes, ("live", answer(seat=2))]) == [None] * 6 + [
        Refused.GONE
    ]
    assert [store.answers.own(id, 1, 1)[1].given for id in ("live", "paced")] == ["%", "a"]


@pytest.mark.parametrize("together", [True, False], ids=["one batch", "one by one"])
def test_the_vote_sent_last_stands_in_whatever_order_they_are_handled(store, together):
    open_room(store)
    votes = [("r", answer(given)._replace(sent=2**41 + at)) for given, at in (("b", 2), ("a", 1))]
    batches = [votes] if together else [[vote] for vote in votes]
    results = [result for batch in batches for result in store.answers._store_all(batch)]
    assert (results, store.answers.own("r", 1, 1)[1].given) == ([None, Refused.OVERTAKEN], "b")


def test_only_the_open_vote_of_a_present_student_is_stored(store):
    open_room(store)
    assert store.answers.record("r", answer(vote=2)) is Refused.CLOSED
    assert store.answers.record("r", answer(question=2)) is Refused.CLOSED
    assert store.answers.record("r", answer(seat=2)) is Refused.GONE
    assert store.answers.record("nowhere", answer()) is Refused.GONE
    store.rooms.move("r", 1, DISCUSS)
    assert store.answers.record("r", answer()) is Refused.CLOSED
    assert row_counts(store)["answers"] == 0


def test_two_servers_seat_each_browser_once_and_take_one_step(store, location):
    open_room(store)
    with closing(Store(location)) as other:
        both = (store, other)
        seats = together(
            *((s.students.join, "r", str(n), "李明", "") for n in range(40) for s in both)
        )
        assert seats[::2] == seats[1::2]
        assert sorted({student.seat for student in seats}) == list(range(2, 42))
        assert sum(together(*((s.rooms.move, "r", 1, DISCUSS) for s in both * 4))) == 1
        keys = together(*((s.settings.setdefault, "key", str(n)) for n, s in enumerate(both * 4)))
        assert len(set(keys)) == 1


def test_while_a_vote_closes_exactly_the_confirmed_answers_are_stored(store, location):
    open_room(store)
    together(*((store.students.join, "r", str(n), "x", "") for n in range(99)))
    with closing(Store(location)) as other:
        votes = [((store, other)[n % 2].answers.record, "r", answer(seat=n)) for n in range(1, 101)]

        def close():
            other.rooms.move("r", 1, DISCUSS)
            return other.answers.of_seats("r", 1, 100)

        refusals = together(*votes[:50], (close,), *votes[50:])
        at_closing = refusals.pop(50)
    confirmed = [answer(seat=seat) for seat, refused in enumerate(refusals, 1) if not refused]
    assert store.answers.of_seats("r", 1, 100) == confirmed == at_closing
    assert confirmed


def test_steps_are_taken_back_in_order(store):
    open_room(store)
    assert store.rooms.ask("r", 1, STORED[:1], follows=1)
    assert store.rooms.get("r").position == (3, Phase.FIRST)
    assert [store.rooms.take_back("r", steps) for steps in (2, 2, 3, 4)] == [True, False] * 2
    assert store.rooms.get("r").position == (1, Phase.WAITING)


def test_a_full_or_locked_room_admits_only_those_already_in_it(store, monkeypatch):
    monkeypatch.setattr(students, "MAX_STUDENTS", 3)
    open_room(store)
    results = together(*((store.students.join, "r", str(n), "x", "") for n in range(8)))
    assert results.count(Refused.FULL) == 6
    store.students.remove("r", 3)
    assert store.students.join("r", "next", "x", "").seat == 4
    store.rooms.set_locked("r", True)
    assert store.students.join("r", "late", "x", "") is Refused.LOCKED
    assert store.students.join("r", "browser", "other", "").name == "李明"


def test_a_browser_that_changes_hands_is_never_without_a_seat(store, monkeypatch):
    open_room(store)
    store.students.join("r", "phone", "Cy", "")
    seen, writing = [], store.database.writing

    @contextmanager
    def watched():
        with writing() as connection:
            yield connection
        seen.append(store.students.with_browser("r", "browser"))

    monkeypatch.setattr(store.database, "writing", watched)
    store.students.change_over("r", "browser", "Bo", "", leaving=1, back_to=None)
    store.students.change_over("r", "browser", "李明", "", leaving=3, back_to=1)
    store.students.move("r", "phone", "browser", leaving=1)
    monkeypatch.setattr(students, "MAX_STUDENTS", 3)
    assert store.students.change_over("r", "browser", "Di", "", 2, None) is Refused.FULL
    assert [each.name for each in seen] == ["Bo", "李明", "Cy", "Cy"]


def test_the_first_variant_offered_is_kept(store):
    open_room(store, self_paced=True)
    assert [store.answers.keep_variant("r", 1, 1, text) for text in "ab"] == ["a", "a"]
    assert store.answers.keep_variant("r", 9, 1, "c") is None


def test_deleting_a_room_deletes_all_it_holds_and_nothing_else(store):
    def fill(id):
        open_room(store, id, self_paced=True)
        store.answers.keep_variant(id, 1, 1, "{}")
        store.answers.record(id, answer())
        return row_counts(store)

    with_one = fill("kept")
    assert fill("gone")["answers"] == 2
    store.rooms.delete("gone")
    assert row_counts(store) == with_one


def test_a_failed_transaction_leaves_nothing(store):
    with pytest.raises(ZeroDivisionError), store.database.writing() as connection:
        connection.execute(tables.settings.insert().values(name="a", value="b"))
        raise ZeroDivisionError
    store.settings.set("c", "d")
    assert (store.settings.get("a"), store.settings.get("c")) == (None, "d")


def test_a_database_from_a_newer_release_is_refused_and_left_alone(store, location):
    with store.database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(StorageError) as raised:
        Store(location)
    assert raised.value.trouble is Trouble.NEWER
    with store.database.reading() as connection:
        assert connection.exec_driver_sql("SELECT * FROM alembic_version").all() == [("999",)]


def test_those_who_wait_share_a_write_and_its_failure():
    writing, go_on, written = threading.Event(), threading.Event(), []

    def write(items):
        written.append(list(items))
        writing.set()
        go_on.wait()
        return [1 / item for item in items]

    batches = Batches(write)
    first = batches.submit(1)
    writing.wait()
    later = [batches.submit(item) for item in (2, 0)]
    assert not first.done()
    go_on.set()
    assert [type(future.exception()) for future in later] == [ZeroDivisionError] * 2
    assert (first.result(), batches.submit(4).result()) == (1, 0.25)
    assert written == [[1], [2, 0], [4]]
