"""Puts a file's rows into the database under new primary keys. Callers hold a transaction."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from django.contrib.auth.models import User
from django.db import DataError, IntegrityError, transaction
from django.db.models import Field, Model
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from fighters.models import Fighter
from fighters.selectors import fighter_named
from games.models import PlayedGame
from games.models.played import new_code
from tournaments.models import Entry, Event
from tournaments.names import player_key, tidy_text
from tournaments.transfer.archive.layout import EVENT, TABLES, Table
from tournaments.transfer.archive.proving import ROW_CHECKS
from tournaments.transfer.archive.reading import Archive, DamagedFile, row_of
from tournaments.transfer.archive.values import Reader, read_number, read_text, reader_for

BATCH_SIZE = 500


class Loader:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        # For each model, the primary key that each id in the file now has.
        self.keys: dict[object, dict[int, int]] = defaultdict(dict)
        # A game's address is unique on a server, so one that is taken gives way to a new one.
        self.former_codes: dict[str, str] = {}

    def build_event(self) -> Event:
        row = self.archive.heading.get(EVENT.name)
        event = Event(**self.read_row(EVENT, row))
        _check(EVENT, event, None)
        return event

    def read_row(self, table: Table, row: object, number: int | None = None) -> dict[str, Any]:
        return self._read(table, self._readers(table), row, number)

    def load_tables(self, event: Event) -> None:
        for table in TABLES:
            built = self._build(table, event)
            while batch := list(islice(built, BATCH_SIZE)):
                _insert(table, [(number, instance) for number, _id, instance in batch])
                if table.has_ids(self.archive.version):
                    self.keys[table.model].update((id, each.pk) for _number, id, each in batch)

    def _build(self, table: Table, event: Event) -> Iterator[tuple[int, int, Model]]:
        readers, ids = self._readers(table), set()
        owner = {f.attname: event.pk for f in table.model._meta.fields if f.related_model is Event}
        for number, row in self.archive.rows(table.name):
            values = self._read(table, readers, row, number)
            if (id := values.pop("id", number)) in ids:
                raise DamagedFile(_place(table, number), _("An earlier row has the same id."))
            ids.add(id)
            instance = table.model(**values, **owner)
            _check(table, instance, number)
            self._remake(instance)
            yield number, id, instance

    def _remake(self, instance: Model) -> None:
        if isinstance(instance, Entry):
            instance.name, instance.key = tidy_text(instance.name), player_key(instance.name)
        elif isinstance(instance, PlayedGame):
            former = instance.code
            if PlayedGame.objects.filter(code=former).exists():
                instance.code = new_code()
                self.former_codes[instance.code] = former

    def _readers(self, table: Table) -> dict[str, tuple[str, Reader]]:
        """For each key of a row, the attribute that it sets and how to read it."""
        readers = {
            field.name: (
                field.attname,
                self._link(field) if field.is_relation else reader_for(field),
            )
            for field in table.fields
            if not table.predates(field.name, self.archive.version)
        }
        return readers | (
            {"id": ("id", read_number)} if table.has_ids(self.archive.version) else {}
        )

    def _link(self, field: Field) -> Reader:
        keys, find_account = self.keys[field.related_model], cache(_account_named)

        def read(given: Any) -> int | None:
            if given is None and field.null:
                return None
            if field.related_model is Fighter:
                return fighter_named(read_text(given)).pk
            if field.related_model is User:
                return find_account(read_text(given))
            if read_number(given) not in keys:
                raise Refused(_("No row has the id %d.") % given)
            return keys[given]

        return read

    def _read(
        self, table: Table, readers: dict[str, tuple[str, Reader]], row: object, number: int | None
    ) -> dict[str, Any]:
        if not isinstance(row, dict):
            raise DamagedFile(_place(table, number), _("It must be an object with named values."))
        if row.keys() != readers.keys():
            key = min(row.keys() ^ readers.keys())
            cause = (
                _('"%s" is missing.') if key in readers else _('There is no such thing as "%s".')
            )
            raise DamagedFile(_place(table, number), cause % key[:40])
        values = {}
        for key, (attribute, read) in readers.items():
            try:
                values[attribute] = read(row[key])
            except Refused as refusal:
                raise DamagedFile(f'{_place(table, number)}, "{key}"', str(refusal)) from None
        return values


def _account_named(username: str) -> int | None:
    return User.objects.filter(username=username).values_list("pk", flat=True).first()


def _place(table: Table, number: int | None) -> str:
    return f'"{table.name}"' if number is None else row_of(table.name, number)


def _check(table: Table, instance: Model, number: int | None) -> None:
    try:
        if check := ROW_CHECKS.get(table.model):
            check(instance)
    except Refused as refusal:
        raise DamagedFile(_place(table, number), str(refusal)) from None


def _insert(table: Table, batch: list[tuple[int, Model]]) -> None:
    try:
        with transaction.atomic():
            _create(table, [instance for _number, instance in batch])
    except (DataError, IntegrityError) as error:
        if len(batch) == 1:
            cause = _("It clashes with an earlier row, or with itself (%s).")
            place = _place(table, batch[0][0])
            raise DamagedFile(place, cause % str(error).splitlines()[0]) from None
        for number, instance in batch:  # One at a time, to find the one at fault.
            instance.pk = None
            _insert(table, [(number, instance)])


def _create(table: Table, instances: list[Model]) -> None:
    """Django stamps some fields with the present time as it inserts, so those are put back."""
    stamped = [
        field.name
        for field in table.fields
        if getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)
    ]
    times = [(each, name, getattr(each, name)) for each in instances for name in stamped]
    table.model._default_manager.bulk_create(instances)
    for instance, name, time in times:
        setattr(instance, name, time)
    if stamped:
        table.model._default_manager.bulk_update(instances, stamped)
