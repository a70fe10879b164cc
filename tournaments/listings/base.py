from collections.abc import Iterable
from typing import Any

import django_tables2 as tables

from tournaments.models import Event

ROWS_A_PAGE = 50


def styled(classes: str) -> dict[str, Any]:
    return {"cell": {"class": classes}}


class EventTable(tables.Table):  # type: ignore[misc]  # django-tables2 has no types.
    def __init__(self, data: Iterable, event: Event, **options: Any) -> None:
        super().__init__(data, **options)
        self.event = event

    def paginate(self, *args: Any, **kwargs: Any) -> Any:
        kwargs["per_page"] = ROWS_A_PAGE  # Or ?per_page= could ask for every row at once.
        return super().paginate(*args, **kwargs)
