"""The season table with names to it, as rows, JSON and files."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from tournaments.files.writing import Cell, Formatted, write_csv, write_xlsx
from tournaments.formats.history import Badge
from tournaments.models import Series
from tournaments.shared.queries.season import season_of
from tournaments.standings.season import SeasonRow

COLUMNS = ["rank", "name", "badge", "points", "events", "average", "rating", "provisional"]


@dataclass(frozen=True, slots=True)
class Name:
    """All of a member that a public page may hold."""

    slug: str
    badge: Badge
    name: str
    label: str  # Told apart from any namesake.

    @property
    def url(self) -> str:
        return reverse("series:member", args=[self.slug, self.badge])


def names_in(series: Series) -> dict[Badge, Name]:
    members = list(series.members.values_list("badge", "name", "key"))
    holders = Counter(key for _badge, _name, key in members)
    return {
        badge: Name(series.slug, badge, name, f"{name} #{badge}" if holders[key] > 1 else name)
        for badge, name, key in members
    }


def named_rows(series: Series) -> list[tuple[Name, SeasonRow]]:
    names = names_in(series)
    return [(names[row.badge], row) for row in season_of(series).rows if row.badge in names]


def season_json(series: Series) -> dict[str, Any]:
    rows = [
        {
            "rank": row.rank,
            "name": who.name,
            "badge": row.badge,
            "points": row.points,
            "events": row.events,
            "average": row.average,
            "rating": row.rating,
            "provisional": row.provisional,
        }
        for who, row in named_rows(series)
    ]
    return {"series": series.slug, "rank_by": series.rank_by, "standings": rows}


def season_file(series: Series, kind: str) -> bytes:
    data = season_json(series)
    if kind == "json":
        return json.dumps(data, ensure_ascii=False).encode()
    rows = [[_cell(key, row[key]) for key in COLUMNS] for row in data["standings"]]
    return write_csv(COLUMNS, rows) if kind == "csv" else write_xlsx(COLUMNS, rows, title="season")


def _cell(key: str, value: Any) -> Cell:
    return Formatted(value, float(value), "#.000") if key == "average" and value else value
