"""Holds the server's standings to the reckoning, row by row and figure by figure."""

from collections.abc import Iterator
from fractions import Fraction

from rehearsal.props.api import Row
from rehearsal.reckoning.common import Standings
from rehearsal.weekend import Event, Weekend


def audit(weekend: Weekend, event: Event, rows: list[Row] | None = None) -> None:
    rows = event.api.standings()["standings"] if rows is None else rows
    expected = {
        badge: row | {"name": weekend.attendees[badge].name}
        for badge, row in event.reckon(event.ledger).items()
    }
    wrong = list(differences(rows, expected))
    assert not wrong, "\n".join([f"{len(wrong)} differences in {event.name}:", *wrong[:20]])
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
