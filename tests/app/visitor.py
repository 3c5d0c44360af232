"""Visits the app as a browser with JavaScript off would, and returns parsed pages."""

import io
import re
from collections import Counter
from functools import cached_property, lru_cache
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict

MULTIPART = "multipart/form-data"
URLENCODED = "application/x-www-form-urlencoded"


def text_of(element):
    return " ".join(element.get_text().split())


@lru_cache(maxsize=50)
def _parsed(text):
    """Many tests begin on the same page, so none may change what this returns."""
    # A browser reads every line end in a page as a line feed.
    return BeautifulSoup(re.sub("\r\n?", "\n", text), "lxml")


class Visitor:
    """Keeps cookies and follows redirects. Each request asserts its final `status`, unless None.

    Where that is a redirect's, the page has the new address and is not fetched.
    """

    def __init__(self, app, origin="http://localhost", headers=None):
        self.client, self.origin, self.headers = app.test_client(), origin, headers or {}

    def get(self, address, status=200, **options):
        return self.open("GET", address, status, **options)

    def post(self, address, data=None, status=200, **options):
        return self.open("POST", address, status, data=data, **options)

    def open(self, method, address, status=200, headers=None, **options):
        url = urljoin(self.origin, address)
        parts = urlsplit(url)
        response = self.client.open(
            parts.path,
            method=method,
            base_url=f"{parts.scheme}://{parts.netloc}",
            query_string=parts.query,
            headers=self.headers | (headers or {}),
            buffered=True,
            **options,
        )
        if response.status_code == status in (301, 302, 303):
            return Page(self, urljoin(url, response.location), response)
        if response.status_code in (301, 302, 303):
            return self.get(urljoin(url, response.location), status, headers=headers)
        assert status in (None, response.status_code), f"{response.status}: {method} {url[:200]}"
        return Page(self, url, response)


class Page:
    def __init__(self, visitor, url, response):
        self.visitor, self.url, self.response = visitor, url, response

    @cached_property
    def html(self):
        return _parsed(self.response.text)

    @cached_property
    def tags(self):
        """Searching a long page is slow, so it is walked once."""
        return self.html.find_all()

    @property
    def token(self):
        """The `s` of the page's address, or None."""
        return parse_qs(urlsplit(self.url).query).get("s", [None])[0]

    @property
    def decision(self):
        """The card's status and code."""
        card = self.one("#decision")
        return card["data-status"], card["data-code"]

    def all(self, selector):
        return self.html.select(selector)

    def one(self, selector):
        # Selectors are slow on a long page, and most ask for an id.
        by_id = re.fullmatch(r"#([\w-]+)", selector)
        found = [t for t in self.tags if t.get("id") == by_id[1]] if by_id else self.all(selector)
        assert len(found) == 1, f"{len(found)} elements are {selector}"
        return found[0]

    def text(self, selector="main"):
        return text_of(self.one(selector))

    def repeated_ids(self):
        counts = Counter(tag["id"] for tag in self.tags if tag.has_attr("id"))
        return [name for name, count in counts.items() if count > 1]

    def broken_references(self):
        """The ids that a link, label or description on the page names, and nothing has."""
        named = set()
        for tag in self.tags:
            if tag.get("href", "").startswith("#"):
                named.add(tag["href"][1:])
            for attribute in ("for", "form", "aria-describedby", "aria-labelledby"):
                named.update(tag.get(attribute, "").split())
        return sorted(named - {tag.get("id") for tag in self.tags})

    def form(self, selector="#scenario"):
        return Form(self, self.one(selector))

    def follow(self, link, status=200):
        return self.visitor.get(urljoin(self.url, link["href"]), status)

    def click(self, label, status=200):
        """Follows the first link, or presses the first button, that has exactly this text."""
        element = _labelled([tag for tag in self.tags if tag.name in ("a", "button")], label)
        if element.name == "a":
            return self.follow(element, status)
        return Form(self, _owner(self, element)).submit(element, status)


class Form:
    """`values` is what would be sent, by name; `form[name] = text` types or chooses."""

    def __init__(self, page, element):
        self.page, self.element = page, element
        tags = [tag for tag in page.tags if tag.name in ("input", "textarea", "select", "button")]
        own = [tag for tag in tags if _owner(page, tag) is element and not tag.has_attr("disabled")]
        self.buttons = [tag for tag in own if _submits(tag)]
        self.controls, self.values, self.files = {}, MultiDict(), {}
        for tag in own:
            if tag.get("name") and tag.name != "button" and not _submits(tag):
                self._add(tag)

    def _add(self, tag):
        name, kind = tag["name"], tag.get("type")
        self.controls.setdefault(name, []).append(tag)
        if kind == "file":
            self.files[name] = (b"", "")
        elif kind == "radio" and tag.has_attr("checked"):
            self.values[name] = _value_of(tag)
        elif kind not in ("radio", "checkbox") or tag.has_attr("checked"):
            self.values.add(name, _value_of(tag))

    def __getitem__(self, name):
        assert name in self.controls, f"The form has no {name}"
        return self.values.get(name)

    def __setitem__(self, name, value):
        """None unticks a box, and a list ticks several."""
        assert name in self.controls, f"The form has no {name}"
        tags = self.controls[name]
        values = [] if value is None else value if isinstance(value, list) else [value]
        if tags[0].name == "select" or tags[0].get("type") in ("radio", "checkbox"):
            offered = {_value_of(tag) for tag in tags[0].find_all("option") or tags}
            assert offered.issuperset(values), f"{name} does not offer {value!r}"
        self.values.setlist(name, values)

    def fill(self, values):
        for name, value in values.items():
            self[name] = value
        return self

    def attach(self, name, content, filename="scenario.json"):
        assert name in self.files, f"The form has no file picker {name}"
        self.files[name] = (content, filename)
        return self

    def press(self, label, status=200):
        """Presses the button that has this text or this value."""
        return self.submit(_labelled(self.buttons, label), status)

    def enter(self, status=200):
        """Enter in a text field presses the form's first button."""
        return self.submit(self.buttons[0], status)

    def pairs(self):
        return [(key, re.sub("\r?\n", "\r\n", text)) for key, text in self.values.items(multi=True)]

    def submit(self, button, status=200):
        def setting(name, default):
            return button.get(f"form{name}") or self.element.get(name) or default

        url, pairs = _resolve(self.page.url, setting("action", "")), self.pairs()
        if button.get("name"):
            pairs.append((button["name"], button.get("value", "")))
        visitor = self.page.visitor
        if setting("method", "get").lower() == "get":
            return visitor.get(urlsplit(url)._replace(query=urlencode(pairs)).geturl(), status)
        if setting("enctype", URLENCODED) == MULTIPART:
            pairs += [(key, (io.BytesIO(raw), name)) for key, (raw, name) in self.files.items()]
            return visitor.post(url, MultiDict(pairs), status, content_type=MULTIPART)
        pairs += [(key, name) for key, (_raw, name) in self.files.items()]
        return visitor.post(url, urlencode(pairs), status, content_type=URLENCODED)


def _resolve(base, address):
    # A bare `?` empties the query in a browser, where urljoin would keep it.
    return urljoin(base.partition("?")[0] if address.startswith("?") else base, address)


def _labelled(elements, label):
    found = next((tag for tag in elements if label in (text_of(tag), tag.get("value"))), None)
    assert found is not None, f"Nothing is labelled {label!r}"
    return found


def _owner(page, tag):
    if tag.has_attr("form"):
        return page.one(f"#{tag['form']}")
    return next((parent for parent in tag.parents if parent.name == "form"), None)


def _submits(tag):
    return tag.get("type", "submit" if tag.name == "button" else "text") == "submit"


def _value_of(tag):
    if tag.name == "textarea":
        return tag.get_text().removeprefix("\n")
    if tag.name == "select":
        return _value_of(tag.find("option", selected=True) or tag.find("option"))
    if tag.name == "option":
        return tag.get("value", text_of(tag))
    if tag.get("type") in ("radio", "checkbox"):
        return tag.get("value", "on")
    value = tag.get("value", "")
    return value if tag.get("type") == "hidden" else value.replace("\n", "")
