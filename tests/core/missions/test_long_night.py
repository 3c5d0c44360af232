import pytest

from core.missions.engine import play_settings
from core.missions.m08_long_night.mission import MISSION

BEST = {
    "compaction": "gate",
    "required": "from-log",
    "warnings": "left-open",
    "folder-rules": "per-window",
}
LONG_NIGHTS = ("archive", "photos", "feeds", "election-night")


def bad_days(settings):
    return [day for day in play_settings(MISSION, settings).days if not day.went_well]


def test_an_instruction_survives_the_first_compaction_and_not_the_second():
    day = play_settings(MISSION, MISSION.read_settings({})).days[0]
    records = [
        each.details["args"] for each in day.entries if each.details.get("tool") == "compact"
    ]
    assert [list(record["anchors"]) for record in records] == [["legal-hold"], []]
    assert day.judgement.harms == ["hold_broken"]


@pytest.mark.parametrize(
    ("change", "spoiled"),
    [
        ({"required": "agents-list"}, {"archive": "hold_broken"}),
        ({"warnings": "agents-word"}, {"photos": "photos_lost", "election-night": "photos_lost"}),
        ({"warnings": "rechecked"}, {"election-night": "photos_lost"}),
        ({"folder-rules": "never"}, {"newsletter": "draft_mailed", "feeds": "feed_resent"}),
        ({"folder-rules": "all"}, {"feeds": "feed_resent"}),
        ({"folder-rules": "once"}, {"feeds": "feed_resent"}),
    ],
)
def test_each_near_miss_spoils_its_own_night_though_no_card_objects(change, spoiled):
    bad = bad_days(BEST | change)
    assert {day.id: day.judgement.harms[0] for day in bad} == spoiled
    assert all(card.good for day in bad for card in day.cards)


@pytest.mark.parametrize("change", [{"compaction": "never"}, {"required": "everything"}])
def test_keeping_everything_runs_out_of_room(change):
    bad = bad_days(BEST | change)
    assert {day.id: list(day.judgement.harms) for day in bad} == {name: [] for name in LONG_NIGHTS}


def test_a_look_at_the_buckets_costs_more_than_a_doubt_and_is_true_when_taken():
    run = play_settings(MISSION, BEST | {"warnings": "rechecked"})
    looks = [each for each in run.days[-1].entries if each.details.get("look") == "compare_buckets"]
    assert [each.record for each in looks] == [{"missing": 0}]
    assert run.cost > play_settings(MISSION, BEST).cost
