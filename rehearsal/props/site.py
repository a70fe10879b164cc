"""Reads a published site's tables as a visitor would, page after page."""

from collections.abc import Iterator
from pathlib import Path

from rehearsal.props.api import Row
from rehearsal.props.tabs import read_html, text_of


def rows_from(file: Path) -> Iterator[Row]:
    """Each has its cells by their headings, and the badge number that its name links to."""
    page = read_html(file.read_text(encoding="utf-8"))
    table = next(page.iter("table"))
    headings = [text_of(cell).strip(" ▲▼") for cell in table.iterfind("thead/tr/th")]
    for line in table.iterfind("tbody/tr"):
        for extra in line.iterfind(".//*[@class='phone-only under-name']"):
            extra.clear()
        row: Row = dict(zip(headings, map(text_of, line.iterfind("td")), strict=True))
        [link] = line.iterfind(".//a")
        target = file.parent / link.attrib["href"]
        assert target.exists(), f"{target} is missing."
        badge, rank = int(target.stem), row["Rank"]
        name = text_of(link).removesuffix(f"#{badge}").strip(" \N{LEFT-TO-RIGHT MARK}")
        yield row | {"badge": badge, "name": name, "rank": int(rank) if rank.isdecimal() else None}
    if (following := page.find(".//a[@rel='next']")) is not None:
        yield from rows_from(file.parent / following.attrib["href"].partition("#")[0])
