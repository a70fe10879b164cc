"""The pages of docs/ as HTML, since a venue has no internet to read them on."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

FOLDER: Path = settings.CONTENT_DIR / "docs"
FIRST_PAGE = "organizers"


@dataclass(frozen=True)
class GuidePage:
    title: str
    address: str
    sections: list[tuple[str, str]]  # Each one's anchor and heading.
    body: SafeString


@cache
def pages() -> dict[str, GuidePage]:
    """By file name, with the organizer's guide first and the others by title."""
    found = {file.stem: read_page(file) for file in FOLDER.glob("*.md")}
    return dict(sorted(found.items(), key=lambda item: (item[0] != FIRST_PAGE, item[1].title)))


def pictures() -> dict[str, Path]:
    return {file.stem: file for file in FOLDER.glob("images/*.png")}


def read_page(file: Path) -> GuidePage:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    _, title, _, *tokens = markdown.parse(file.read_text(encoding="utf-8"))
    sections = []
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            anchor = anchor_of(following.content)
            token.attrSet("id", anchor)
            if token.tag == "h2":
                sections.append((anchor, following.content))
        elif token.type == "inline":
            point_at_the_site(token.children or [])
    body = markdown.renderer.render(tokens, markdown.options, {})
    # What scrolls sideways on a phone must be within a keyboard's reach.
    body = body.replace("<pre>", '<pre tabindex="0">')
    body = body.replace("<table>", '<div class="table-wrap" tabindex="0"><table class="table">')
    body = body.replace("</table>", "</table></div>")
    return GuidePage(title.content, address_of(file.stem), sections, mark_safe(body))


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that one link serves both places."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def address_of(name: str) -> str:
    return reverse("guide") if name == FIRST_PAGE else reverse("guide_page", args=[name])


def point_at_the_site(tokens: list[Token]) -> None:
    """A link to the source code, which is not served, leaves only its words."""
    to_source = False
    for token in tokens:
        if token.type == "image":
            picture = Path(str(token.attrs["src"])).stem
            token.attrSet("src", reverse("guide_picture", args=[picture]))
        elif token.type == "link_open":
            target = str(token.attrs["href"])
            token.hidden = to_source = target.startswith("../")
            if page := re.fullmatch(r"([\w-]+)\.md(#.*)?", target):
                token.attrSet("href", address_of(page[1]) + (page[2] or ""))
        elif token.type == "link_close":
            token.hidden = to_source
