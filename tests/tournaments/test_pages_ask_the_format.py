"""A page asks the format a question, so that a new format needs no page to know of it."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PARTS_OF_PAGES = {"views", "forms", "tables", "templatetags", "sheets"}
ASKS_WHICH = re.compile(
    r"rules\.(paired|multiplayer)\b|(rules\.id|\.format) *[=!]=|isinstance\(\S*rules"
)


def test_no_page_asks_which_format_it_has():
    code = [
        path
        for path in (ROOT / "tournaments").rglob("*.py")
        if "formats" not in path.parts
        and PARTS_OF_PAGES & set(path.relative_to(ROOT).with_suffix("").parts)
    ]
    templates = list((ROOT / "templates" / "tournaments").rglob("*.html"))

    assert code
    assert templates
    assert [path for path in code + templates if ASKS_WHICH.search(path.read_text("utf-8"))] == []
