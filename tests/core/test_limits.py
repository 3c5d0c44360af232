import json

import pytest

from core.chapters import all_chapters
from core.formats import strict_json
from core.model import limits
from tests.cases import base_of, with_changes


def refusal_of(number, changes):
    try:
        limits.check_scenario(all_chapters()[number].schema, with_changes(base_of(number), changes))
    except limits.TooLarge as refusal:
        return refusal.limit, refusal.maximum, refusal.path
    return None


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


@pytest.mark.parametrize(
    ("number", "path", "make", "limit", "maximum"),
    [
        (5, "taskBrief.goal", lambda n: "审" * n, "text", 2_000),
        (5, "contextData.0.content", lambda n: "审" * n, "text", 50_000),
        (5, "contextData.0.content", lambda n: "\r\n" * n, "text", 50_000),
        (5, "projectRules.allowedScopes", lambda n: ["x" * n], "text", 2_000),
        (8, "preconditions", lambda n: {"x" * n: True}, "text", 2_000),
        (5, "contextData", lambda n: [{}] * n, "rows", 200),
        (5, "projectRules.allowedScopes", lambda n: ["x"] * n, "rows", 200),
        (6, "candidates.1.conflictsWith", lambda n: ["x"] * n, "rows", 200),
        (8, "preconditions", lambda n: dict.fromkeys(map(str, range(n)), True), "rows", 200),
        (5, "taskBrief.goal", lambda n: ["x"] * n, "rows", 200),
    ],
)
def test_a_limit_can_be_reached_and_not_passed(number, path, make, limit, maximum):
    assert refusal_of(number, {path: make(maximum)}) is None
    assert refusal_of(number, {path: make(maximum + 1)}) == (limit, maximum, path)


def test_nesting_counts_under_unknown_keys_too():
    assert refusal_of(5, {"extra": nested(31)}) is None
    assert refusal_of(5, {"extra": nested(32)}) == ("depth", 32, "")


def test_evaluators_have_no_limits():
    result = all_chapters()[5].evaluate(base_of(5, contextData=[{"source": "x" * 3_000}] * 300))
    assert len(result["components"]["contextData"]) == 300


def test_compact_json_keeps_half_a_surrogate_pair():
    assert strict_json.loads(limits.compact_json(["\ud83d 审"])) == ["\ud83d 审"]


def test_strict_json_takes_a_byte_order_mark():
    assert strict_json.loads(b'\xef\xbb\xbf{"a": 1.5}') == {"a": 1.5}


@pytest.mark.parametrize(
    "raw", [b"", b"NaN", b"-Infinity", b"1e999", b"{a: 1}", b"[1,]", b'"\xff"']
)
def test_strict_json_refuses_what_the_standard_does(raw):
    with pytest.raises(strict_json.NotJson):
        strict_json.loads(raw)


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        ({"evidence": [0] * 201}, "rows"),
        ({"task": {"id": "x" * 2001}}, "text"),
        ({"task": json.loads("[" * 32 + "]" * 32)}, "depth"),
        ({"unknown": "x" * limits.MAX_BYTES}, "bytes"),
    ],
)
def test_the_short_cut_for_small_scenarios_misses_no_limit(data, limit):
    with pytest.raises(limits.TooLarge) as passed:
        limits.check_all(all_chapters()[17].schema, data)
    assert passed.value.limit == limit
