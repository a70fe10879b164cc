"""A series as one file: its settings, its members, and each event as `event export` writes it.

Once a release has written a version, its files must open for ever.
"""

import io
import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING, Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from brawlboard.core.storable import mend_escapes
from brawlboard.storage.snapshots import snapshot
from tournaments.models import Entry, Event, Member, Series, SignUp
from tournaments.names import check_name, player_key
from tournaments.series.options import SERIES_OPTIONS
from tournaments.series.services.setup import create_series
from tournaments.shared.queries.series import find_series
from tournaments.transfer.archive.layout import Table
from tournaments.transfer.archive.loading import Loader
from tournaments.transfer.archive.proving import check_links
from tournaments.transfer.archive.reading import Archive, DamagedFile, Scanner, blaming, row_of
from tournaments.transfer.archive.values import as_json
from tournaments.transfer.archive.writing import write_archive
from tournaments.transfer.services import restore_event

if TYPE_CHECKING:
    from django.contrib.auth.models import User

FORMAT = "brawlboard-series"
VERSION = 1

SERIES = Table("series", Series, "pk", remade=("stamp",))
MEMBERS = Table("members", Member, "series", remade=("key", "series"))
PARTS = ("format", "version", "series", "members", "entries", "sign_ups", "events")


@dataclass
class SeriesFile:
    parts: dict[str, Any] = field(default_factory=dict)
    events: dict[str, IO[bytes]] = field(default_factory=dict)


def export_series(*, series: Series, file: IO[bytes]) -> None:
    """Write the series as it is at one instant. The file holds passes and contacts."""
    with snapshot():
        series = find_series(series.slug)
        events = list(series.events.order_by("pk"))
        parts = {
            "format": FORMAT,
            "version": VERSION,
            "series": _row(SERIES, series),
            "members": [_row(MEMBERS, member) for member in series.members.all()],
            "entries": [
                {"event": event.slug, "badge": badge, "member": member}
                for event in events
                for badge, member in event.entries.values_list("badge", "member__badge")
            ],
            "sign_ups": [
                {"event": event.slug, "token": token, "member": member}
                for event in events
                for token, member in event.sign_ups.values_list("token", "member__badge")
                if member is not None
            ],
        }
        heading = json.dumps(parts, ensure_ascii=False, default=as_json, indent=1)
        file.write(heading.removesuffix("\n}").encode() + b',\n "events": {')
        for count, event in enumerate(events):
            file.write(f'{"," if count else ""}\n"{event.slug}": '.encode())
            write_archive(event, file)
        file.write(b"}\n}\n")


def restore_series(*, file: IO[bytes], owner: "User | None" = None) -> tuple[Series, list[str]]:
    """Add the file's series and its events, whole or not at all. Returns it with any notes."""
    with ExitStack() as stack, transaction.atomic():
        found = _take_apart(file, stack)
        loader = Loader(Archive({"version": VERSION}))
        series = _load_series(loader, found.parts["series"], owner)
        members = _load_members(loader, series, found.parts["members"])
        notes = []
        for slug, spool in found.events.items():
            try:
                restored = restore_event(file=spool, slug=slug, owner=owner)
            except Refused as refusal:
                details = {"slug": slug[:70], "cause": refusal}
                raise Refused(_('Event "%(slug)s": %(cause)s') % details) from None
            Event.objects.filter(pk=restored.event.pk).update(series=series)
            notes += restored.notes
        _link_entries(series, members, found.parts["entries"])
        for number, row in enumerate(found.parts["sign_ups"], 1):
            with blaming(row_of("sign_ups", number)):
                waiting = SignUp.objects.filter(event__series=series, event__slug=row["event"])
                waiting.filter(token=row["token"]).update(member=members[row["member"]])
    return series, notes


def _row(table: Table, instance: object) -> dict[str, Any]:
    return {each.name: getattr(instance, each.name) for each in table.fields}


def _take_apart(file: IO[bytes], stack: ExitStack) -> SeriesFile:
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    text = io.TextIOWrapper(file, encoding=encoding)
    stack.callback(text.detach)
    scanner, found = Scanner(text), SeriesFile()
    if scanner.peek() != "{":
        raise _not_ours()
    for key in scanner.names():
        if key == "events":
            found.parts[key] = None
            for slug in scanner.names():
                spool = found.events[slug] = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
                spool.writelines(part.encode() for part in _source_of_object(scanner))
                spool.seek(0)
        elif scanner.peek() == "[":
            found.parts[key] = [json.loads(mend_escapes(each)) for each in scanner.items()]
        else:
            found.parts[key] = json.loads(mend_escapes(scanner.value()[1]))
        if key in ("format", "version") and {"format", "version"} <= found.parts.keys():
            _check_version(found.parts)  # Now, since a newer file may go on in any way at all.
    _check_version(found.parts)
    if scanner.peek():
        raise scanner.damaged(_("There is more after the end of the series."))
    _check_parts(found.parts)
    return found


def _check_parts(parts: dict[str, Any]) -> None:
    for key in parts.keys() ^ PARTS:
        cause = _("It is missing.") if key in PARTS else _("A series has no such part.")
        raise DamagedFile(f'"{key[:40]}"', cause)
    for key in ("members", "entries", "sign_ups"):
        if not isinstance(parts[key], list):
            raise DamagedFile(f'"{key}"', _("This list is missing."))


def _source_of_object(scanner: Scanner) -> Iterator[str]:
    """A row at a time, since an event may be far larger than any one value may."""
    yield "{"
    for count, key in enumerate(scanner.names()):
        yield f"{',' if count else ''}\n{json.dumps(key)}: "
        if scanner.peek() == "[":
            yield "["
            yield from (f"{',' if n else ''}\n{row}" for n, row in enumerate(scanner.items()))
            yield "]"
        else:
            yield scanner.value()[1]
    yield "}"


def _check_version(parts: dict[str, Any]) -> None:
    if parts.get("format") != FORMAT:
        raise _not_ours()
    version = parts.get("version")
    if type(version) is not int or version < 1:
        raise DamagedFile('"version"', _("It must be a whole number, from 1 up."))
    if version > VERSION:
        problem = _(
            "This file is version %(theirs)d, from a newer release of Brawlboard, and this one "
            "reads up to version %(ours)d. Upgrade Brawlboard to restore it. Nothing was changed."
        )
        raise Refused(problem % {"theirs": version, "ours": VERSION})


def _not_ours() -> Refused:
    return Refused(_("This is not a whole series, as written by “series export” or the desk."))


def _load_series(loader: Loader, row: object, owner: "User | None") -> Series:
    values = loader.read_row(SERIES, row)
    settings = {option.key: values.pop(option.key) for option in SERIES_OPTIONS}
    slug, name = values.pop("slug"), values.pop("name")
    series = create_series(slug=slug, name=name, settings=settings, owner=owner)
    Series.objects.filter(pk=series.pk).update(**values)
    return Series.objects.get(pk=series.pk)


def _load_members(loader: Loader, series: Series, rows: list[object]) -> dict[int, Member]:
    members = []
    for number, row in enumerate(rows, 1):
        member = Member(series=series, **loader.read_row(MEMBERS, row, number))
        with blaming(row_of(MEMBERS.name, number)):
            member.key = player_key(check_name(member.name))
            check_links(member, "token", "private_code", "challenge_code")
        members.append(member)
    try:
        return {member.badge: member for member in Member.objects.bulk_create(members)}
    except IntegrityError:
        raise DamagedFile('"members"', _("Two have the same badge number or code.")) from None


def _link_entries(series: Series, members: dict[int, Member], rows: list[Any]) -> None:
    stored = Entry.objects.filter(event__series=series).select_related("event")
    unlinked = {(entry.event.slug, entry.badge): entry for entry in stored}
    linked: dict[tuple[int, int], Entry] = {}
    for number, row in enumerate(rows, 1):
        with blaming(row_of("entries", number)):
            entry, member = unlinked.pop((row["event"], row["badge"])), members[row["member"]]
            if linked.setdefault((entry.event_id, member.pk), entry) is not entry:
                raise Refused(_("%s is in that event twice.") % member)
            entry.member = member
    for slug, badge in unlinked:
        details = {"badge": badge, "slug": slug}
        raise DamagedFile('"entries"', _('Badge #%(badge)d of "%(slug)s" has no member.') % details)
    Entry.objects.bulk_update(linked.values(), ["member"], batch_size=500)
