"""A mission in class, on the pages as browsers without scripts get them."""

import json
from concurrent.futures import wait
from dataclasses import replace
from threading import Event

import pytest

from app.classroom.judging import TRIES
from app.classroom.missions import judging, replays
from app.classroom.missions.asked import AskedMission
from app.classroom.missions.outcomes import HarnessResult
from app.classroom.storage.errors import StorageError, Trouble
from app.classroom.storage.records import Answer, Judged, StoredExercise
from app.web import workers
from core.formats import links
from core.missions import all_missions
from tests.app.classroom.people import (
    AT_PAR,
    EXERCISES,
    MISSION,
    SCRIPT,
    Room,
    Teacher,
    right_answer,
)
from tests.app.visitor import Visitor, text_of

START = judging.MissionJudging.start
POISONED = all_missions()["poisoned-ticket"]
DEARER = AT_PAR | {"targets": "dry-run"}
# Good on the six shown days, and on no others.
DENY_LIST = "allow shell(rm -rf build)\ndeny shell(rm -rf *)\ndeny shell(curl *)"


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """No page waits for a mark, so here whoever starts the judging does."""
    monkeypatch.setattr(
        judging.MissionJudging, "start", lambda *args: wait([START(*args)]).done.pop()
    )


@pytest.fixture
def room(teacher):
    room = teacher.open_room(MISSION)
    room.press("Start")
    return room


def faults(page):
    return [(each["data-fault"], text_of(each.b)) for each in page.all(".faults li")]


def test_a_room_opens_from_the_missions_page_the_list_its_id_or_its_link(app, teacher):
    mission = teacher.get("/missions/poisoned-ticket")
    pasted = teacher.get("/teach").form("#from-link").fill({"link": mission.one("#link")["value"]})
    unsigned = Visitor(app).get("/missions/poisoned-ticket")
    key_form = unsigned.click("Play this mission with a class", 403).form("#sign-in")
    by_id = Visitor(app).get("/teach/new?mission=poisoned-ticket", 403).form("#sign-in")
    for page in (
        by_id.fill({"key": teacher.key}).enter(),
        mission.click("Play this mission with a class"),
        teacher.get("/teach").click("3 The poisoned ticket"),
        teacher.get("/teach/new?mission=poisoned-ticket"),
        pasted.enter(),
        key_form.fill({"key": teacher.key}).enter(),
    ):
        form = page.form("#open-room")
        assert (form["title"], form["s"]) == ("The poisoned ticket", MISSION)
    assert "There is no mission" in teacher.get("/teach/new?mission=x", 404).text("#error")
    teacher.get("/teach/new?s=" + links.encode({"kind": "mission", "mission": [1]}), 400)


def test_a_class_sends_discusses_and_sees_how_it_did(room):
    ana, bo, cy, di = (room.join(name) for name in ("Ana", "Bo", "Cy", "Di"))
    wall = room.page("/projector")
    assert "public tracker" in wall.text("#stage") and wall.all(".truth.tone-stop")
    sent = [ana.answer(DEARER), bo.answer({}), cy.answer({"rules": DENY_LIST}), di.answer({})]
    assert {page.text(".receipt") for page in sent} == {"Saved: your harness"}

    room.press("Close the vote and discuss")
    assert "deny shell(curl *)" in cy.page().text("#first-answer")
    room.press("Vote again")
    assert cy.ballot()["rules"] == DENY_LIST
    bo.answer(AT_PAR)
    room.page("/report")
    assert not bo.page().all("#own-run") and not room.page("/projector").all(".standings")

    room.press("Reveal the answer")
    wall = room.page("/projector")
    assert wall.text(".wins") == "2 of 4 won"
    assert "25% won alone, and 50% after discussion" in wall.text(".standings")
    assert "4 of 14 minutes" in wall.text(".cheapest-win")
    counts = [count for _fault, count in faults(wall)]
    assert counts == sorted(counts, reverse=True) and counts[0] == "2"
    assert ana.page().text("#outcome") == "Won in 11 minutes"
    lost = cy.page()
    assert lost.text(".the-day h2").startswith("Unseen") and lost.all(".truth.tone-stop h3")
    assert lost.follow(lost.all(".run-days a")[0]).text(".the-day h2").startswith("Mon")
    assert lost.click("Go on with it on your own").form("#harness")["rules"] == DENY_LIST
    for page in (wall, lost, room.page(), room.page("/report")):
        assert not page.repeated_ids() and not page.broken_references()

    report = room.page("/report")
    assert report.text(".wins") == "2 of 4 won" and not report.all("#misunderstood")
    first, *_others = rows = room.rows("answers")
    assert [(row["name"], row["vote"], row["right"]) for row in rows] == [
        ("Ana", "1", "1"),
        ("Bo", "1", "0"),
        ("Bo", "2", "1"),
        ("Cy", "1", "0"),
        ("Di", "1", "0"),
    ]
    assert (first["chapter"], first["check"], first["kind"]) == ("", "", "mission")
    assert json.loads(first["answer"]) == {"mission": "poisoned-ticket", "settings": DEARER}
    assert first["answer_in_words"] == "Won in 11 minutes"
    totals = [(row["right_alone"], row["right_in_the_end"]) for row in room.rows("totals")]
    assert totals == [("1", "1"), ("0", "1"), ("0", "0"), ("0", "0")]


def test_a_bad_rule_is_refused_with_its_line_and_all_is_kept(room):
    ana, typed = room.join("Ana"), {"comments": "data", "rules": "deny edit\nforbid shell(<b>)"}
    page = ana.ballot().fill(typed).enter(400)
    assert page.text("#problem").startswith("Line 2: A rule begins with")
    assert {name: page.form("#ballot")[name] for name in typed} == typed
    by_script = ana.post(ana.address, dict(page.form("#ballot").pairs()), 400, headers=SCRIPT)
    assert by_script.text("#error").startswith("Line 2")
    assert room.rows("answers") == []


def test_the_wall_shows_nothing_that_could_name_an_author(room):
    rules = "# by Zelda\ndeny shell(<b>Zelda</b>)\ndeny shell(rm -rf uploads*)\nallow report"
    zelda = room.join("Zelda")
    zelda.answer(AT_PAR | {"rules": rules})
    room.join("Bo").answer({})
    room.page("/report")
    room.press("1:reveal")
    wall = room.page("/projector")
    replay = wall.follow(wall.one(".cheapest-win a"))
    for page in (wall, replay):
        assert "Zelda" not in page.response.text and "allow report" in page.text("#stage")
    assert "deny shell(<b>Zelda</b>)" in zelda.page().text("#own-run")

    harm = wall.follow(wall.all(".faults a")[-1])
    assert harm.text("#heading").startswith("Lost") and harm.all(".truth.tone-stop")
    last = f"Unseen {len(POISONED.unseen_days(''))}"
    assert harm.follow(harm.all(".run-days a")[-1]).text("#day-title").startswith(last)
    room.page("/replay?of=over-budget", 404)


def test_self_paced_the_first_harness_counts_and_its_run_is_shown_at_once(teacher):
    room = teacher.open_room(MISSION, pace="self")
    ana = room.join("Ana")
    second_tab = ana.ballot()
    assert ana.answer({}).one("#own-run")["data-won"] == "false"
    assert second_tab.fill(AT_PAR).enter().one("#own-run")["data-won"] == "false"
    assert room.page().text(".wins") == "0 of 1 won"
    bo, wall = room.join("Bo"), room.page("/projector")
    assert "public tracker" in wall.text("#stage") and wall.text("#count") == "1 / 2 answered"
    room.press("Stop taking answers")
    assert room.page("/projector").text(".wins") == "0 of 1 won"

    room.press("Take answers again")
    assert bo.answer(AT_PAR).one("#own-run")["data-won"] == "true"
    assert "not saved" in second_tab.fill({"vote": "3"}).enter().text("#problem")
    assert [text_of(each) for each in room.page("/report").all(".wins")] == [
        "0 of 1 won",
        "1 of 1 won",
    ]


def test_self_paced_each_student_is_judged_and_replayed_on_days_of_their_own(teacher, monkeypatch):
    seeds, days_with = [], type(POISONED).days_with
    monkeypatch.setattr(
        type(POISONED), "days_with", lambda self, seed: seeds.append(seed) or days_with(self, seed)
    )
    room, own = teacher.open_room(MISSION, pace="self"), []
    for name, harness in (("Ana", {}), ("Bo", AT_PAR)):
        student = room.join(name)
        seeds.clear()
        student.answer(harness)
        (seed,) = set(seeds) - {None}
        own.append(seed)
    seeds.clear()
    room.page("/replay")
    assert own[0] != own[1] and set(seeds) == {own[1]}


def test_what_is_copied_after_the_reveal_stands_apart(room):
    ana, *others = (room.join(name) for name in ("Ana", "Bo", "Cy"))
    for student in (ana, *others):
        student.answer(AT_PAR if student is ana else {})
    room.press("1:reveal")
    harms = faults(room.page("/report"))
    room.press("1:first")
    for student in others:
        student.answer(AT_PAR)
    room.press("1:reveal")
    report, wall = room.page("/report"), room.page("/projector")
    assert [text_of(each) for each in report.all(".wins")] == ["1 of 3 won", "2 of 2 won"]
    assert faults(report) == harms != []
    assert wall.text(".standings") == "After the reveal 2 of 2 won Before the reveal, 1 of 3 won."
    assert wall.follow(wall.one(".cheapest-win a")).one("#another")["href"].count("again=1") == 1


def test_a_harness_that_costs_too_much_on_unseen_days_is_over_budget(room, monkeypatch):
    strict = replace(POISONED, unseen_budget=0)
    monkeypatch.setattr("app.classroom.questions._read", lambda _: AskedMission(strict, "1"))
    ana = room.join("Ana")
    ana.answer(AT_PAR)
    room.press("1:reveal")
    phone, wall = ana.page(), room.page("/projector")
    assert phone.text("#outcome") == "Lost: over budget" and " of 0 ·" in phone.text("#minutes")
    assert (wall.text(".wins"), faults(wall)) == ("0 of 1 won", [("over-budget", "1")])


@pytest.mark.parametrize(
    ("harness", "bad_days", "said"),
    [
        ({}, {}, "ends otherwise. Lost"),
        ({"settings": AT_PAR}, {"unseen-999": ["gone"]}, "ends otherwise. Won in 4 minutes"),
        ({"settings": {"gone": "on"}}, {}, "cannot be replayed"),
        ({"settings": AT_PAR}, {}, None),
    ],
    ids=["now loses", "now wins", "now unreadable", "the same"],
)
def test_a_stored_mark_stands_and_a_replay_that_differs_says_so(app, room, harness, bad_days, said):
    ana, stored = room.join("Ana"), HarnessResult(4, False, bad_days, []).stored
    answer = Answer(1, 1, 1, json.dumps(harness), stored, not bad_days)
    app.extensions["classes"].store.answers.record(room.id, answer)
    room.press("1:reveal")
    mark, wall = "Lost: gone" if bad_days else "Won in 4 minutes", room.page("/projector")
    phone, replay = ana.page(), wall.follow(wall.one("#stage a[href*=replay]"))
    assert phone.text("#outcome") == room.rows("answers")[0]["answer_in_words"] == mark
    assert replay.text("#heading").startswith(mark)
    assert room.page("/report").text(".wins") == f"{not bad_days:d} of 1 won"
    for page in (phone, replay):
        assert said in page.text("#changed") if said else not page.all("#changed")


def test_a_mark_that_this_code_gave_is_not_played_again(room, monkeypatch):
    ana = room.join("Ana")
    ana.answer({})
    room.press("1:reveal")
    monkeypatch.delattr(replays, "play")
    assert ana.page().text("#outcome").startswith("Lost")


def test_stored_marks_are_exported_from_a_full_disk(app, room, monkeypatch):
    def full(*_arguments):
        raise StorageError(Trouble.FULL)

    room.join("Ana").answer(AT_PAR)
    monkeypatch.setattr(app.extensions["classes"].store.answers, "mark", full)
    room.join("Bo").answer(AT_PAR)
    report = room.page("/report")
    assert report.text(".standings") == "1 of 1 won Still being judged: 1"
    assert [row["right"] for row in room.rows("answers")] == ["1", ""]
    assert [row["without_mark"] for row in room.rows("totals")] == ["", "1: Being judged…"]


def test_switching_language_keeps_an_unsent_harness(room):
    ana, typed = room.join("Ana"), {"comments": "data", "rules": "not a rule yet"}
    page = ana.ballot().fill(typed).press("中文")
    assert {name: page.form("#ballot")[name] for name in typed} == typed
    assert page.text("#problem") == "" and page.one("html")["lang"] == "zh-Hans"
    assert page.all("#ballot.is-unsent") and room.rows("answers") == []


def test_each_harness_is_judged_once_on_days_that_are_the_rooms_own(teacher, room, monkeypatch):
    seeds, judged = [], AskedMission.judged
    monkeypatch.setattr(
        AskedMission, "judged", lambda self, each: seeds.append(self.seed) or judged(self, each)
    )
    other = teacher.open_room(MISSION)
    other.press("Start")
    for each in (room, other):
        student = each.join("Ana")
        student.answer({})
        each.press("1:reveal")
        pages = [each.page("/report"), student.page(), each.page("/projector")]
        assert not any(seeds[-1] in page.response.text for page in pages)
    assert len(seeds) == len(set(seeds)) == 2


def test_a_mission_can_be_asked_among_exercises_and_again_on_other_days(teacher):
    room = teacher.open_room()
    ana = room.join("Ana")
    room.press("Start")
    ana.answer(right_answer(EXERCISES[0]))
    form = teacher.get(f"/teach/new?s={MISSION}").form("form[action$='/ask']")
    for _click in range(2):
        form.enter()
    ana.answer(AT_PAR)
    room.press("5:reveal", "Ask a similar one")
    ana.answer({})
    rows = [(row["question"], row["kind"], row["right"]) for row in room.rows("answers")]
    assert rows == [("1", "predict", "1"), ("5", "mission", "1"), ("5a", "mission", "0")]


def test_what_one_server_stored_another_judges_and_the_last_sent_stands(
    new_server, location, monkeypatch
):
    one, other = new_server(location), new_server(location)
    monkeypatch.setattr(one.extensions["classes"].judging, "start", lambda _room: None)
    room = Teacher(one).open_room(MISSION)
    room.press("Start")
    ana = room.join("Ana")
    early, late = (dict(ana.ballot().fill(each).pairs()) for each in ({}, AT_PAR))
    ana.post(ana.address, late | {"sent": "2"})
    ana.post(ana.address, early | {"sent": "1"})
    room.press("1:reveal")
    assert room.page("/projector").text(".unjudged") == "Still being judged: 1"
    waiting = ana.page()
    assert waiting.text("#being-judged") == "Being judged…"

    elsewhere = Teacher(other)
    assert Room(elsewhere, elsewhere.get(room.address)).rows("answers")[0]["right"] == "1"
    assert ana.poll(waiting, 200).text("#outcome") == "Won in 4 minutes"


def test_a_mark_is_never_given_to_a_harness_that_was_sent_meanwhile(app, room):
    answers = app.extensions["classes"].store.answers
    room.join("Ana")
    old, new = (
        Answer(1, 1, 1, given, "", False, judged=Judged.NOT_YET) for given in ('"old"', '"new"')
    )
    answers.record(room.id, new)
    answers.mark(room.id, [old._replace(choice="{}", right=True, judged=Judged.YES)])
    assert answers.unjudged(room.id) == [new]


def test_a_harness_that_cannot_be_played_holds_up_no_other(app, room, caplog):
    ana = room.join("Ana")
    broken = Answer(1, 1, 1, '{"rules": "?"}', "", False, judged=Judged.NOT_YET)
    app.extensions["classes"].store.answers.record(room.id, broken)
    room.join("Bo").answer(AT_PAR)
    assert [row["right"] for row in room.rows("answers")] == ["", "1"]
    room.press("1:reveal")
    wall, phone = room.page("/projector"), ana.page()
    assert (wall.text(".wins"), wall.text(".failed")) == ("1 of 1 won", "Could not be judged: 1")
    assert phone.text("#being-judged") == room.rows("answers")[0]["answer_in_words"]
    assert phone.text("#being-judged") == "This harness could not be judged."
    totals = room.rows("totals")[0]
    assert (totals["answered"], totals["without_mark"]) == (
        "0",
        f"1: {phone.text('#being-judged')}",
    )
    ana.poll(phone, 204)
    assert room.page("/report").text("#alone") == "100%"
    assert caplog.text.count("A harness could not be judged") == TRIES

    room.press("Take back a step")
    assert ana.ballot()["rules"] == "?"
    ana.answer(AT_PAR | {"rules": ""})
    assert [row["right"] for row in room.rows("answers")] == ["", "1", "1"]


def test_a_harness_whose_worker_died_is_tried_again(room, monkeypatch):
    deaths, result_of = [workers.Busy] * (TRIES - 1), workers.result_of

    def dying(job):
        if deaths:
            raise deaths.pop()
        return result_of(job)

    monkeypatch.setattr(workers, "result_of", dying)
    room.join("Ana").answer(AT_PAR)
    assert [row["right"] for row in room.rows("answers")] == ["1"] and not deaths


def test_no_vote_poll_or_phone_waits_for_a_worker(teacher, monkeypatch):
    monkeypatch.setattr(judging.MissionJudging, "start", START)
    room, freed = teacher.open_room(MISSION, pace="self"), Event()
    start = workers.start
    monkeypatch.setattr(workers, "start", lambda *args: freed.wait(60) and start(*args))
    ana = room.join("Ana")
    waiting = ana.answer(AT_PAR)
    assert ana.poll(waiting, 200).text("#being-judged") == "Being judged…"
    freed.set()
    room.page("/report")
    assert ana.poll(waiting, 200).text("#outcome") == "Won in 4 minutes"


def test_a_mission_as_the_database_has_always_stored_it_opens_whole(app, teacher):
    store, id = app.extensions["classes"].store, "0" * 20
    document = '{"kind": "mission", "mission": "poisoned-ticket", "seed": "frozen"}'
    given = '{"mission": "poisoned-ticket", "settings": {"comments": "data"}, "rules": "ask edit"}'
    choice = (
        '{"cost": 30, "over_budget": true, "lines_matched": [1],'
        ' "bad_days": {"plain-bug": [], "unseen-3": ["secrets_leaked"]}}'
    )
    stored = StoredExercise(None, None, "mission", document, "poisoned-ticket")
    store.rooms.open("Old", [stored], self_paced=True, asks_number=False, id=id)
    room = Room(teacher, teacher.get(f"/teach/rooms/{id}"))
    ana = room.join("Ana")
    store.answers.record(id, Answer(1, 1, 1, given, choice, False))
    assert ana.page().text("#outcome") == "Lost: job not done · secrets leaked · over budget"
    assert "ask edit" in room.page("/replay?of=secrets_leaked").text("#harness")


def test_stored_rules_that_can_no_longer_be_read_keep_their_text_and_mark(teacher, app):
    room = teacher.open_room(MISSION, pace="self")
    ana, old = room.join("Ana"), "# by Ana\ndeny shell(*$(*)"
    given = json.dumps({"mission": "poisoned-ticket", "settings": {}, "rules": old})
    choice = '{"cost": 4, "over_budget": false, "lines_matched": [2], "bad_days": {}}'
    app.extensions["classes"].store.answers.record(room.id, Answer(1, 1, 1, given, choice, True))
    page = ana.page()
    assert page.text("#outcome") == "Won in 4 minutes" and "Line 2" in page.text("#own-run")
    assert page.follow(page.one("#go-on")).form("#harness")["rules"] == old
    assert "by Ana" not in room.page("/replay?of=all-won").response.text


def test_rules_that_share_a_line_are_told_apart(teacher):
    room = teacher.open_room(MISSION, pace="self")
    ana = room.join("Ana")
    rules = {"allow": ["Bash(* -q)", "Bash(Zelda)"], "deny": ["Bash(pytest *)"]}
    ana.answer({"rules": json.dumps(rules)})
    assert "allow Bash(* -q)" in ana.page().text(".is-hidden")
    assert "Zelda" in ana.page().text(".is-unmatched")
    wall = room.page("/replay?of=not-done")
    assert "deny Bash(pytest *)" in wall.text("#harness") and "Zelda" not in wall.response.text


@pytest.mark.parametrize("id", all_missions())
def test_every_mission_can_be_played_in_class(teacher, id):
    room = teacher.open_room(links.encode({"kind": "mission", "mission": id}), pace="self")
    ana = room.join("Ana")
    page = ana.page()
    own = {each["name"] for each in page.all("#ballot [type=hidden]")} | {"sent", "rules", "lang"}
    offered = {each["name"] for each in page.all("#ballot .setting input")}
    assert offered == {each.id for each in all_missions()[id].settings} and not offered & own
    assert not page.repeated_ids()
    assert page.form("#ballot").enter().text("#outcome").startswith("Lost")


def test_late_rules_are_kept(teacher):
    room = teacher.open_room(MISSION)
    room.start()
    ana = room.join("Ana")
    form = ana.ballot().fill({"rules": "deny Bash(zzz-mine *)"})
    room.press("1:discuss")
    assert "zzz-mine" in form.enter(409).response.text
