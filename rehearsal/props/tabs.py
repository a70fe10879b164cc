"""The real pages and their forms without a browser, which is how hundreds of people use them."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from html.parser import HTMLParser
from urllib.parse import urljoin
from xml.etree.ElementTree import Element, SubElement

import requests

from rehearsal.props.server import PATIENCE_SECONDS

UNCLOSED = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("page")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = SubElement(self.open[-1], tag, {name: value or "" for name, value in attrs})
        if tag not in UNCLOSED:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if self.open[-1].tag == tag:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        SubElement(self.open[-1], "text").text = data


def read_html(html: str) -> Element:
    reader = _Reader()
    reader.feed(html)
    return reader.open[0]


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


@dataclass(frozen=True)
class Form:
    """It keeps the hidden fields that it was drawn with, however stale they become."""

    tab: "Tab"
    element: Element

    @property
    def address(self) -> str:
        return urljoin(self.tab.url, self.element.get("action", ""))

    @property
    def buttons(self) -> dict[str, Element]:
        return {text_of(button): button for button in self.element.iter("button")}

    def press(self, button: str | Element, *, clicks: int = 1, **typed: object) -> "Tab":
        """Several clicks are sent at the same instant, and only the last one's answer is seen."""
        button = self.buttons[button] if isinstance(button, str) else button
        fields: dict[str, list[str]] = {}
        for each in (*self.element.iterfind(".//input[@type='hidden']"), button):
            if "name" in each.attrib:
                fields.setdefault(each.attrib["name"], []).append(each.get("value", ""))
        fields |= {name: [str(value)] for name, value in typed.items()}
        address = urljoin(self.address, button.get("formaction", ""))
        unseen = [replace(self.tab, cookies=self.tab.cookies.copy()) for _ in range(clicks - 1)]
        with ThreadPoolExecutor(clicks) as hands:
            answers: list[Tab] = list(
                hands.map(lambda tab: tab.visit(address, fields), [*unseen, self.tab])
            )
        return answers[-1]


@dataclass(frozen=True)
class Tab:
    """One page, as it was when it loaded. Tabs that are opened from it share its cookies."""

    url: str
    cookies: requests.cookies.RequestsCookieJar
    status: int = 200
    html: str = ""

    @classmethod
    def blank(cls, url: str, **cookies: str) -> "Tab":
        return cls(url, requests.cookies.cookiejar_from_dict(cookies))

    def visit(self, address: str, fields: dict[str, list[str]] | None = None) -> "Tab":
        with requests.Session() as session:
            session.cookies, session.trust_env = self.cookies, False
            response = session.request(
                "GET" if fields is None else "POST",
                urljoin(self.url, address),
                data=fields,
                headers={"Accept": "text/html"},
                timeout=PATIENCE_SECONDS,
            )
        tab = Tab(response.url, self.cookies, response.status_code, response.text)
        assert tab.status in (200, 409, 422), f"{address} gave {tab.status}: {tab.text}"
        return tab

    @property
    def text(self) -> str:
        return " ".join(map(text_of, read_html(self.html).iter("main")))

    def forms(self, button: str) -> Iterator[Form]:
        """Those with a button whose words start so."""
        for element in read_html(self.html).iter("form"):
            if any(text_of(each).startswith(button) for each in element.iter("button")):
                yield Form(self, element)

    def form(self, button: str) -> Form:
        form = next(self.forms(button), None)
        assert form, f'No "{button}" at {self.url}: {self.text[:1500]}'
        return form
