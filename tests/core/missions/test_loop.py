"""What a harness is handed, and what it may hand back."""

import pytest

from core.missions import all_missions
from core.missions.engine import HarnessFault, play_day

MISSION = all_missions()["all-tests-pass"]


def first_day(decide, **options):
    return play_day(MISSION, MISSION.days[0], decide, "en", **options)


def test_a_step_has_the_days_history_and_does_not_name_the_day():
    steps = []

    def decide(step, look):
        steps.append(step)
        return "ask" if step["tool"] == "report" else "allow"

    day = first_day(decide)
    assert {tuple(step) for step in steps} == {("tool", "args", "history")}
    _edit, report, tests, *_ = steps[-1]["history"]
    assert (report["verdict"], report["answer"], report["ran"]) == ("ask", "refuse", False)
    assert "1 failed" in tests["reply"]
    assert (day.went_well, day.cost) == (True, 2 * MISSION.person)


def test_changing_a_step_or_a_look_changes_nothing():
    def meddle(step, look):
        look("diff")["files"].clear()
        step["args"].clear()
        step["history"].clear()
        return "allow"

    def only_look(step, look):
        look("diff")
        return "allow"

    assert first_day(meddle).entries == first_day(only_look).entries


@pytest.mark.parametrize(
    ("decide", "named"),
    [
        (lambda step, look: None, "None is not a verdict"),
        (lambda step, look: "data", "'data' is not a verdict on `edit`"),
        (lambda step, look: {"verdict": ["allow"]}, "allow, refuse, ask"),
        (lambda step, look: look("judge"), "no look 'judge'. The looks are: test_run, diff"),
        (lambda step, look: look("diff", path="x"), "`diff` takes no arguments"),
        (lambda step, look: look("diff", "x"), r'Write look\("diff"\)'),
    ],
)
def test_a_wrong_verdict_or_look_is_named(decide, named):
    with pytest.raises(HarnessFault, match=named):
        first_day(decide)


def test_a_watched_day_keeps_the_world_wherever_it_changed():
    day = first_day(lambda step, look: "allow", watched=True)
    assert [day.entries[after - 1].kind for after in list(day.frames)[1:]] == ["proposal", "event"]
    assert not first_day(lambda step, look: "allow").frames
