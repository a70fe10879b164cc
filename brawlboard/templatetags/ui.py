"""Template tags behind the shared components. docs/style-guide.md lists them."""

from collections.abc import Iterator
from functools import lru_cache
from html import escape
from typing import Any

from django import template
from django.core.paginator import Page
from django.http import QueryDict
from django.template import Context
from django.template.base import render_value_in_context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django_tables2 import Table
from django_tables2.columns import BoundColumn
from django_tables2.rows import BoundRow

register = template.Library()

MARK_NAMES = {"W": _("won"), "L": _("lost"), "T": _("tied")}


@register.simple_tag
def marks(result: str | None) -> SafeString:
    """Draw a result such as "WLW" as marks. Any other, such as "2-1", stays as text."""
    if not result or not set(result) <= MARK_NAMES.keys():
        return format_html("{}", result or "")
    return _drawn_marks(result, get_language())


@lru_cache(maxsize=1024)
def _drawn_marks(result: str, language: str) -> SafeString:
    return format_html(
        '<span class="marks" role="img" aria-label="{}">{}</span>',
        ", ".join(str(MARK_NAMES[mark]) for mark in result),
        format_html_join(
            "", '<span class="mark mark--{}">{}</span>', ((mark.lower(), mark) for mark in result)
        ),
    )


@register.simple_tag(takes_context=True)
def table_rows(context: Context, table: Table) -> SafeString:
    """A table's rows, with each column's attributes worked out once and not for every cell."""
    columns = list(table.columns)
    openings = {column.name: _open_cell(column) for column in columns if not _varies_by_row(column)}
    html = []
    for row in table.paginated_rows:
        html.append(f"<tr {row.attrs.as_html()}>")
        for column, cell in _cells(row, columns):
            text = _shown(cell, context)
            html.append(f"{openings.get(column.name) or _open_cell(column)}{text}</td>")
        html.append("</tr>\n")
    return mark_safe("".join(html))


@register.simple_tag(takes_context=True)
def sort_url(context: Context, table: Table, column: BoundColumn) -> str:
    """The address that sorts by this column, or reverses it, starting again at the first page."""
    query = _query(context)
    query[table.prefixed_order_by_field] = column.order_by_alias.next
    query.pop(table.prefixed_page_field, None)
    return f"?{query.urlencode()}"


@register.inclusion_tag("partials/pagination.html", takes_context=True)
def pagination(context: Context, page: Page, field: str = "page") -> dict[str, Any]:
    query = _query(context)

    def url_of(number: int | str) -> str | None:
        if not isinstance(number, int) or number == page.number:
            return None
        query[field] = str(number)
        return f"?{query.urlencode()}"

    numbers = page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1)
    return {
        "page": page,
        "links": [(number, url_of(number)) for number in numbers],
        "previous_url": url_of(page.number - 1) if page.has_previous() else None,
        "next_url": url_of(page.number + 1) if page.has_next() else None,
    }


def _query(context: Context) -> QueryDict:
    request = context.get("request")
    return request.GET.copy() if request else QueryDict(mutable=True)


def _cells(row: BoundRow, columns: list[BoundColumn]) -> Iterator[tuple[BoundColumn, object]]:
    """A table that is drawn very often can give whole rows, as tables2 finds each cell slowly."""
    if not hasattr(row.table, "cells_of"):
        yield from row.items()
        return
    cells = row.table.cells_of(row.record)
    for column in columns:
        cell = cells.get(column.name)
        yield column, column.default if cell in (None, "") else cell


def _shown(cell: object, context: Context) -> str:
    """Numbers and text skip localization, which is the slow part of showing a value."""
    if isinstance(cell, int | SafeString):
        return str(cell)
    return escape(cell) if isinstance(cell, str) else render_value_in_context(cell, context)


def _open_cell(column: BoundColumn) -> str:
    return f"<td {column.attrs['td'].as_html()}>"


def _varies_by_row(column: BoundColumn) -> bool:
    attrs = column.column.attrs
    return any(callable(value) for part in ("td", "cell") for value in attrs.get(part, {}).values())
