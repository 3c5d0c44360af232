"""What the lab's own routes promise."""

import re
import tomllib
from pathlib import Path

import pytest

from core.curricula import BUILT_IN
from core.missions import all_missions
from core.model.examples import read_toml
from core.shell import all_levels
from tests.app.built_in_routes import built_in, text_of_route

# Every other key holds a text, or further tables.
NAMES = {
    *("stops", "side_trips", "levels", "level", "mission", "day", "settings"),
    *("kind", "example", "harness", "url"),
}
WEEKS = built_in("term").stages
every_week = pytest.mark.parametrize("week", WEEKS, ids=range(1, 13))


def texts_in(value, key=""):
    if isinstance(value, dict) and not {"en", "zh"} & set(value):
        for name in value.keys() - NAMES:
            yield from texts_in(value[name], name)
    elif isinstance(value, list):
        for each in value:
            yield from texts_in(each, key)
    # The answer to a choice is its letter.
    elif isinstance(value, dict | str) and not (key == "answer" and len(value) == 1):
        yield value


@pytest.mark.parametrize("id", BUILT_IN)
def test_every_text_is_in_both_languages(id):
    texts = list(texts_in(tomllib.loads(text_of_route(id))))
    assert len(texts) > 10
    for text in texts:
        assert set(text) == {"en", "zh"} and text["en"], text
        assert re.search("[一-鿿]", text["zh"]) and not re.search("[一-鿿]", text["en"]), text


def test_the_hour_takes_sixty_minutes():
    minutes = [stage.minutes for stage in built_in("hour").stages]
    assert all(minutes) and sum(minutes) == 60


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_hours_questions_quote_the_drills_steps_as_its_report_names_them(language):
    file = tomllib.loads((Path(__file__).parents[2] / "app/drill/steps.toml").read_text("utf-8"))
    checks = " ".join(each.how_to_check for each in built_in("hour", language).questions)
    quoted = set(re.findall("“(.*?)”", checks))
    assert quoted and quoted <= {step[language] for steps in file.values() for step in steps}


@every_week
def test_a_weeks_timings_fill_its_class_and_its_points_are_round(week):
    assert sum(each.minutes for each in week.timings) == week.minutes == 90
    assert week.points in (10, 20, 30, 50)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_written_answer_has_notes_and_a_rubric_that_adds_up_to_its_points(language):
    for week in built_in("term", language).stages:
        (written,) = (each for each in week.assignments if each.kind == "written")
        shares = [re.match(r"(\d+)( points: | 分：)", line) for line in written.rubric.splitlines()]
        assert sum(int(share[1]) for share in shares) == written.points, week.title
        assert written.notes


def test_marked_code_comes_with_an_answer_about_the_students_own_days():
    with_code = [
        week
        for week in WEEKS
        if any(each.named.get("harness") in ("python", "rules") for each in week.assignments)
    ]
    assert len(with_code) == 8
    for week in with_code:
        assert any("To see your own, press “Hand in”" in each.prompt for each in week.assignments)


def test_the_term_has_every_mission_and_level_and_code_from_its_second_week():
    assert {mission for week in WEEKS for mission in week.missions} == set(all_missions())
    assert {f"shell-{id}" for id in (*all_levels(), "build")} <= set(built_in("term").stops)
    assert max(len(week.missions) for week in WEEKS) == 2
    assert "python" in [each.named.get("harness") for each in WEEKS[1].assignments]
    assert sum(week.has_contest for week in WEEKS) == 1


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_terms_notes_name_days_by_titles_that_their_missions_have(language):
    named = {
        3: ["time-out", "another-time-out"],
        4: ["newsletter"],
        5: ["thumbnail-cache", "real-cache"],
        10: ["in-passing"],
        12: ["long-afternoon"],
    }
    for number, days in named.items():
        week = built_in("term", language).stages[number - 1]
        words = read_toml(all_missions().entries[week.missions[0]].package, f"{language}.toml")
        texts = (each.prompt + each.notes for each in week.assignments)
        text = " ".join([*(each.what for each in week.timings), *texts])
        assert all(f"“{words['days'][day]['title']}”" in text for day in days), week.title
