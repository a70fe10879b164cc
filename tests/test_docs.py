import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def links_in(page):
    """Each link's file and heading."""
    for target in re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', page.read_text(encoding="utf-8")):
        file, _, heading = target.partition("#")
        yield (page.parent / file).resolve() if file else page, heading


def headings_in(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, heading in links_in(page):
        assert file.exists()
        assert not heading or heading in headings_in(file), file.name


def test_the_readme_leads_to_every_page():
    assert {file for file, _heading in links_in(PAGES[0])}.issuperset(PAGES[1:])
