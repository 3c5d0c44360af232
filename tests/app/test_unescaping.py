import tracemalloc
from urllib.parse import parse_qsl

from flask import request
from hypothesis import given
from hypothesis import strategies as st

from app.unescaping import URLENCODED, unescape
from tests.strategies import quick

PIECES = ("a", "=", "&", "+", "%", "%2", "%2B", "%26", "%3D", "%E5%AE%A1", "%ff", "%0A", "审", ";")


@quick(200)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_a_form_is_read_as_the_standard_library_reads_it(app, body):
    with app.test_request_context(method="POST", data=body.encode(), content_type=URLENCODED):
        expected = parse_qsl(body, keep_blank_values=True)
        assert sorted(request.form.items(multi=True)) == sorted(expected)


def test_a_long_text_is_whole_and_takes_little_memory():
    for lead in ("", "a", "ab"):
        raw = lead.encode() + b"%E5%AE%A1" * 50_000
        tracemalloc.start()
        text = unescape(raw)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert text == lead + "审" * 50_000
        assert peak < 10 * len(raw)
