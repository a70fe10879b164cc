"""Holds the server's standings to the reckoning, row by row and figure by figure."""

from collections.abc import Iterator
from fractions import Fraction

from rehearsal.props.api import Api, Row
from rehearsal.reckoning import season
from rehearsal.reckoning.common import Standings
from rehearsal.weekend import Event, Series, Weekend


class AuditFailed(AssertionError):
    pass


def audit(weekend: Weekend, event: Event, rows: list[Row] | None = None) -> None:
    rows = event.api.standings()["standings"] if rows is None else rows
    hold(weekend, event.name, rows, event.reckon(event.ledger))


def audit_season(weekend: Weekend, series: Series) -> None:
    rows = Api(weekend.server.port, series.slug, "series").standings()["standings"]
    hold(weekend, series.name, rows, season_of(series))


def season_of(series: Series) -> Standings:
    finished = [event for event in series.events if event.is_finished]
    return season.standings(
        [event.reckon(event.ledger) for event in finished],
        [event.ledger for event in finished]
        + [ledger for event in finished for ledger, _rows in event.earlier_stages],
        place_points=series.place_points,
        best_events=series.best_events,
    )


def hold(weekend: Weekend, title: str, rows: list[Row], reckoned: Standings) -> None:
    named = {
        badge: {"name": weekend.attendees[badge].name} | row for badge, row in reckoned.items()
    }
    if wrong := list(differences(rows, named)):
        raise AuditFailed("\n".join([f"{len(wrong)} differences in {title}:", *wrong[:20]]))
    weekend.rows_audited += len(rows)


def differences(rows: list[Row], expected: Standings) -> Iterator[str]:
    if sorted(row["badge"] for row in rows) != sorted(expected):
        yield f"the players differ: {sorted({row['badge'] for row in rows} ^ set(expected))}"
        return
    places = [row["rank"] or len(rows) + 1 for row in rows]
    if places != sorted(places):
        yield "the rows are out of order"
    for row in rows:
        for key, right in expected[row["badge"]].items():
            if row[key] != (float(right) if isinstance(right, Fraction) else right):
                yield f"#{row['badge']} has {key} {row[key]!r}, which should be {right!r}"
