import django_tables2 as tables
import pytest
from django.template import RequestContext, Template
from django.template.loader import render_to_string

from brawlboard.templatetags.ui import marks


class Scores(tables.Table):
    name = tables.Column(attrs={"td": {"class": lambda value: f"is-{len(value)}"}})
    points = tables.Column(attrs={"cell": {"class": "num"}})

    class Meta:
        empty_text = "Nobody has scored."


def draw(request, rows):
    table = Scores(rows)
    tables.RequestConfig(request, paginate={"per_page": 2}).configure(table)
    page = Template("{% load django_tables2 %}{% render_table table %}")
    return page.render(RequestContext(request, {"table": table}))


def test_cells_are_escaped_and_carry_their_columns_classes(rf):
    html = draw(rf.get("/"), [{"name": "<i>", "points": 3}, {"name": "Bo", "points": 0}])
    assert '<td class="is-3">&lt;i&gt;</td><td class="num">3</td>' in html
    assert '<td class="is-2">Bo</td><td class="num">0</td>' in html


def test_paging_keeps_the_search_and_sorting_starts_from_the_top(rf):
    html = draw(rf.get("/?q=a&page=2"), [{"name": "Ada", "points": n} for n in range(5)])
    assert 'href="?q=a&amp;page=3" rel="next"' in html
    assert 'href="?q=a&amp;sort=points"' in html


def test_an_empty_table_says_why(rf):
    assert "Nobody has scored." in draw(rf.get("/"), [])


def test_marks_are_spoken_as_words_and_other_results_stay_text():
    assert 'aria-label="won, tied, lost"' in marks("WTL")
    assert marks("2-1") == "2-1"
    assert marks("<b>") == "&lt;b&gt;"


def test_the_base_page_is_the_same_for_everyone(rf):
    class Untouchable:
        def __getattr__(self, name):
            pytest.fail(f"A cached page asked for the visitor's {name}.")

    request = rf.get("/")
    request.user = request.session = request._messages = Untouchable()
    assert "<main" in render_to_string("base.html", request=request)
    assert "CSRF_COOKIE" not in request.META


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "500"])
def test_error_pages_need_no_request(name):
    assert "<h1>" in render_to_string(f"{name}.html")
