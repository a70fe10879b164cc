from typing import TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def only(rows: QuerySet[Row]) -> Row | None:
    """For a look-up by a unique key. `first()` would spend a fifth of its time on an order."""
    return next(iter(rows.order_by()), None)
