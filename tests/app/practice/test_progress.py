"""What practice remembers of a learner."""

from tests.app.practice.steps import (
    FROZEN_LINK,
    answer,
    exercise_on,
    is_right,
    open_exercise,
    standings,
)
from tests.app.sample_scenarios import READY, STALE


def test_progress_counts_an_answer_once_and_can_be_reset(visitor):
    page = answer(open_exercise(visitor), {"choice": STALE[1]})
    assert is_right(visitor.get(page.url)) and is_right(page.click("中文"))
    assert standings(visitor) == {STALE[1]: "right"}
    answer(open_exercise(visitor), {"choice": READY[1]})
    assert standings(visitor) == {STALE[1]: "missed"}
    visitor.get("/practice?lang=en").click("Yes, forget all of it")
    assert standings(visitor) == {}


def test_a_form_from_another_site_leaves_progress_alone(visitor):
    answer(open_exercise(visitor), {"choice": STALE[1]})
    visitor.post("/practice/reset", headers={"Sec-Fetch-Site": "cross-site"})
    assert standings(visitor) == {STALE[1]: "right"}


def test_a_miss_steers_the_next_exercises(visitor):
    answer(open_exercise(visitor), {"choice": READY[1]})
    codes = [exercise_on(visitor.get("/practice?chapter=all")).decision.code for _ in range(40)]
    # About half are expected; unsteered, fewer than one would be.
    assert codes.count(STALE[1]) >= 6


def test_a_link_from_version_1_opens(visitor):
    page = visitor.get(f"/practice/exercise?s={FROZEN_LINK}")
    assert page.text(".prompt") == "审查 👩‍🏫"
    assert [box["value"] for box in page.all("[name=choice]")] == [
        "deprecated_skill_requires_human_review",
        READY[1],
        "external_execution_claim_requires_human_review",
        STALE[1],
    ]
    assert is_right(answer(page, {"choice": STALE[1]}))
