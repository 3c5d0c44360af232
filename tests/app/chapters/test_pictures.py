"""The macros that a chapter's own picture is drawn with."""

import pytest
from bs4 import BeautifulSoup

from app.web.templating import macro

TEXT = "<b>typed</b>"


def drawn(app, name, *arguments):
    with app.test_request_context():
        return BeautifulSoup(macro("components/pictures.html", name)(*arguments), "html.parser")


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("chain", [[("first", ""), (TEXT, "stop")]]),
        ("bars", [[(TEXT, 3, "stop")]]),
        ("before_after", ["before", [], "after", [(TEXT, "stop")]]),
        ("layers", [[("outer", [], ""), ("inner", [TEXT], "stop")]]),
        ("graph", [[("from", "", [(TEXT, "stop")])]]),
    ],
)
def test_text_stays_text_and_a_tone_has_its_icon(app, name, arguments):
    toned = drawn(app, name, *arguments).select_one(".tone-stop")
    assert TEXT in toned.get_text()
    assert toned.use["href"] == "#i-stop"


@pytest.mark.parametrize(("amounts", "widths"), [((8, 2, -1), "100% 25% 0%"), ((0,), "0%")])
def test_bars_share_one_scale(app, amounts, widths):
    bars = drawn(app, "bars", [("", amount, "") for amount in amounts])
    assert [bar["width"] for bar in bars.find_all("rect")] == widths.split()
