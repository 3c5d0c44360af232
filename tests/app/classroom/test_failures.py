"""A database that fails gives a clear message, and never a false "saved". Also backups."""

import shutil
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from sqlalchemy import event

from app.classroom.storage.location import Location
from app.classroom.storage.store import Store
from app.cli import main
from benchmarks.real_server import ROOT, free_port, real_server
from tests.app.classroom.people import EXERCISES, SCRIPT, Teacher, right_answer
from tests.app.visitor import Visitor

RIGHT = right_answer(EXERCISES[0])
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an open file in place.")


def voting(app):
    room = Teacher(app).open_room()
    room.press("Start")
    return room, room.join("Ana").ballot().fill(RIGHT)


def refusal_of(ballot):
    student = ballot.page.visitor
    pages = [ballot.enter(503), student.post(student.address, ballot.values, 503, headers=SCRIPT)]
    assert not any(page.all(".receipt") for page in pages)
    assert pages[1].text("#error").startswith("Not saved.")
    return pages[0].text("#error")


def command(folder, *args, url=None):
    env = {"HARNESS_LAB_DATA": str(folder), "HARNESS_LAB_DATABASE_URL": url}
    return CliRunner().invoke(main, list(map(str, args)), env=env, catch_exceptions=False)


def test_a_full_disk_saves_nothing_says_so_and_recovers(app):
    room, ballot = voting(app)
    database = app.extensions["classes"].store.database
    with database.writing() as connection:
        # Makes every answer need a new page, which SQLite is then not allowed.
        connection.exec_driver_sql("CREATE TABLE ballast (weight)")
        connection.exec_driver_sql(
            "CREATE TRIGGER grow AFTER INSERT ON answers "
            "BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END"
        )

    def limit(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    event.listen(database.engine, "checkout", limit)
    assert "is full" in refusal_of(ballot)
    assert room.rows("answers") == []
    event.remove(database.engine, "checkout", limit)
    database.engine.dispose()
    assert "Saved" in ballot.enter().text(".receipt")


@posix
@pytest.mark.parametrize("loss", ["folder", "file", "log", "replaced"])
def test_a_database_that_is_lost_while_running_confirms_nothing(app, tmp_path, loss):
    _room, ballot = voting(app)
    file = Location(tmp_path / "data").file
    if loss == "folder":
        shutil.rmtree(file.parent)
    elif loss == "replaced":
        Path(shutil.copy(file, tmp_path / "copy")).replace(file)
    else:
        Path(f"{file}-wal" if loss == "log" else file).unlink()
    assert "removed or replaced" in refusal_of(ballot)
    assert Visitor(app).get("/chapters/37").decision


def test_postgresql_that_drops_its_connections_or_its_tables(new_server, postgresql_url, tmp_path):
    app = new_server(Location(tmp_path / "unused", postgresql_url))
    _room, ballot = voting(app)
    with closing(Store(Location(tmp_path, postgresql_url))) as other:
        with other.database.reading() as connection:
            connection.exec_driver_sql(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE "
                "application_name = current_setting('application_name') AND pid != pg_backend_pid()"
            )
        assert "Saved" in ballot.enter().text(".receipt")
        with other.database.writing() as connection:
            connection.exec_driver_sql("DROP TABLE answers")
    assert "removed or replaced" in refusal_of(ballot)
    assert not (tmp_path / "unused").exists()


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        ("newer", "from a newer Harness Lab"),
        ("not a database", "is damaged"),
        ("not a folder", "cannot be written"),
        ("bad address", "must look like"),
        ("nobody listens", "cannot be reached"),
    ],
)
def test_a_database_that_cannot_be_opened_stops_only_classes(
    new_server, tmp_path, trouble, message
):
    location = Location(tmp_path / "data")
    if trouble == "newer":
        with closing(Store(location)) as store, store.database.writing() as connection:
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    elif trouble == "not a database":
        location.folder.mkdir()
        location.file.write_text("notes " * 1000)
    elif trouble == "not a folder":
        location.folder.touch()
    else:
        start = "" if trouble == "bad address" else "postgresql://"
        location = Location(tmp_path, f"{start}me:hunter2@127.0.0.1:{free_port()}/lab")
    visitor = Visitor(new_server(location))
    assert visitor.get("/chapters/37").decision
    page = visitor.get("/join").form("#join").fill({"code": "AAAAAA", "name": "A"}).enter(503)
    result = command(location.folder, "teacher-key", url=location.url)
    assert result.exit_code == 1
    for said in (page.text("#error"), result.stderr):
        assert message in said and "hunter2" not in said


def test_a_backup_made_during_writes_is_whole_and_can_be_restored(app, new_server, tmp_path):
    room, _ballot = voting(app)
    students, stop = app.extensions["classes"].store.students, threading.Event()

    def keep_joining():
        for number in range(1900):
            if not stop.is_set():
                students.join(room.id, str(number), "x", "")

    (writer := threading.Thread(target=keep_joining)).start()
    restored = Location(tmp_path / "课 #1")
    restored.folder.mkdir()
    result = command(tmp_path / "data", "backup", restored.file)
    stop.set()
    writer.join()
    assert (result.exit_code, list(restored.folder.iterdir())) == (0, [restored.file])
    room.teacher.client.application = new_server(restored)
    size = len(room.rows("totals"))
    assert room.join("Bo", room.teacher.client.application).landed.text(".student small") == (
        f"#{size + 1}"
    )


def test_the_steps_of_a_restore_leave_a_replaced_key_dead(teacher, new_server, tmp_path):
    restored = Location(tmp_path / "restored")
    restored.folder.mkdir()
    said = command(tmp_path / "data", "backup", restored.file).stdout
    command(tmp_path / "data", "teacher-key", "--replace")
    command(restored.folder, *said.rpartition("run: harness-lab ")[2].split())
    teacher.client.application = new_server(restored)
    teacher.get("/teach", 403)
    teacher.get(f"/teach?key={teacher.key}", 403)


def test_a_commit_reaches_the_disk_itself_on_macos(app):
    with app.extensions["classes"].store.database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_a_backup_that_cannot_be_made_says_why(teacher, tmp_path):
    data, taken = tmp_path / "data", tmp_path / "taken"
    taken.write_text("mine")
    results = {
        "nothing to back up": command(tmp_path / "empty", "backup", tmp_path / "a"),
        "exists already": command(data, "backup", taken),
        "No backup was made": command(data, "backup", tmp_path / "absent" / "a"),
        "pg_dump": command(data, "backup", tmp_path / "a", url="postgresql:///lab"),
    }
    for message, result in results.items():
        assert (result.exit_code, message in result.stderr) == (1, True), message
    assert (sorted(tmp_path.iterdir()), taken.read_text()) == ([data, taken], "mine")


def test_a_learner_alone_needs_neither_sqlalchemy_nor_a_data_folder(tmp_path):
    script = (
        "import sys; from app import create_app;"
        f"client = create_app({{'HARNESS_LAB_DATA': {str(tmp_path / 'data')!r}}}).test_client();"
        "print([client.get(path).status_code for path in ('/chapters/37', '/join', '/teach')],"
        "'sqlalchemy' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert (output.strip(), list(tmp_path.iterdir())) == ("[200, 200, 403] False", [])


def test_the_terminal_shows_the_link_or_hides_it_or_says_what_is_wrong(app, teacher, tmp_path):
    env = {"HARNESS_LAB_DATA": str(tmp_path / "data")}
    with real_server(env=env) as lab:
        assert f"{lab.url}/teach?key={teacher.key} " in lab.wait_for_output("Ctrl-C")
    with real_server("--hide-key", env=env) as lab:
        assert teacher.key not in lab.wait_for_output("Ctrl-C")
    with real_server(env={"HARNESS_LAB_DATABASE_URL": "nonsense"}) as lab:
        assert "Classes will not work" in lab.wait_for_output("Ctrl-C")
