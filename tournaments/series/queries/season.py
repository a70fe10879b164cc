"""The season table with names to it, as rows, JSON and files."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.display.queries.top_places import TopPlace, TopPlaces
from tournaments.files.writing import Cell, average_cell, write_sheet
from tournaments.formats.history import Badge
from tournaments.models import Series
from tournaments.shared.queries.season import season_of
from tournaments.standings.season import SeasonRow
from tournaments.transfer.queries import heading_of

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


def season_file(series: Series, kind: str, *, readable: bool = False) -> bytes:
    data = season_json(series)
    if kind == "json":
        return json.dumps(data, ensure_ascii=False).encode()
    rows = [[_cell(key, row[key], readable) for key in COLUMNS] for row in data["standings"]]
    return write_sheet(
        kind, [*map(heading_of, COLUMNS)] if readable else COLUMNS, rows, title="season"
    )


def _cell(key: str, value: Any, readable: bool) -> Cell:
    if readable and isinstance(value, bool):
        return _("yes") if value else _("no")
    return average_cell(value) if key == "average" else value


def top_of_season(series: Series) -> TopPlaces:
    rows, events = named_rows(series), len(season_of(series).events)
    about = [
        ngettext("%d event", "%d events", events) % events,
        ngettext("%d player", "%d players", len(rows)) % len(rows),
    ]
    places = [
        TopPlace(row.rank, who.label, _ranked_by(series, row)) for who, row in rows if row.rank
    ]
    return TopPlaces(series.name, _("Season table"), " · ".join(about) if events else "", places)


def _ranked_by(series: Series, row: SeasonRow) -> str:
    if series.rank_by == "rating":
        return _("rated %s") % row.rating
    if series.rank_by == "average":
        return _("average %s") % row.average
    return ngettext("%d point", "%d points", row.points) % row.points
