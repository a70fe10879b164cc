"""Putting an event in a series, where its players become members, and taking it out again."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict, Refused
from tournaments.models import Entry, Event, Member, Series
from tournaments.names import player_key
from tournaments.shared.consequences import note
from tournaments.shared.journal import Actor, changing, write_log
from tournaments.shared.members import MemberList, changing_series
from tournaments.shared.queries.series import could_be


@dataclass
class Likeness:
    """Who a player is taken to be: `member`, or somebody new, or one of several `candidates`."""

    entry: Entry
    candidates: list[Member]
    member: Member | None = None
    by_contact: bool = False
    in_doubt: bool = False


def match_players(series: Series, event: Event) -> list[Likeness]:
    """What `add_event` would do, for the desk to see first."""
    _check_is_free(event)
    return _match(MemberList(series.pk), event)


def add_event(
    *,
    series: Series,
    event: Event,
    chosen: Mapping[int, int | None] | None = None,
    by: Actor = None,
) -> list[Likeness]:
    """`chosen` overrules the matching: for a player's badge, a member's, or None for somebody new.

    The event keeps its badge numbers and its links.
    """
    with changing(event, even_if_finished=True) as event, changing_series(series) as series:
        _check_is_free(event)
        members = MemberList(series.pk)
        found = _match(members, event)
        _overrule(found, members, chosen or {})
        entries = [each.entry for each in found]
        # Those whose numbers are free go first, so that nobody else is given one of them.
        for each in sorted(found, key=lambda each: each.entry.badge in members.by_badge):
            entry, person = each.entry, each.entry.player
            if each.member:
                members.fill_in(each.member, person.contact, person.full_name)
                _take_name(entry, each.member)
            badge = None if entry.badge in members.by_badge else entry.badge
            entry.member = each.member or members.add(
                entry.name, badge, person.contact, person.full_name
            )
        members.save()
        Entry.objects.bulk_update(entries, ["member", "name", "key"], batch_size=500)
        event.series = series
        event.save(update_fields=["series"])
        write_log(event, gettext_noop("Put the event in %(series)s"), by=by, series=series.name)
    return found


def take_event_out(*, series: Series, event: Event, by: Actor = None) -> None:
    """Its players stay members, and their passes no longer open this event."""
    with changing_series(series) as series, changing(event, even_if_finished=True) as event:
        if event.series_id != series.pk:
            raise Conflict(
                _("%(event)s is not in %(series)s.") % {"event": event, "series": series}
            )
        event.entries.update(member=None)
        event.sign_ups.update(member=None)
        event.series = None
        event.save(update_fields=["series"])
        write_log(
            event, gettext_noop("Took the event out of %(series)s"), by=by, series=series.name
        )


def _check_is_free(event: Event) -> None:
    if event.series:
        problem = _("%(event)s is in %(series)s already, and an event is in one series at most.")
        raise Conflict(problem % {"event": event, "series": event.series})


def _match(members: MemberList, event: Event) -> list[Likeness]:
    found = []
    for entry in event.entries.select_related("player"):
        reached = members.by_contact.get(player_key(entry.player.contact), [])
        found.append(Likeness(entry, [*dict.fromkeys(reached + members.by_key.get(entry.key, []))]))
    taken: set[Member] = set()
    # A family may share a contact, so those who have the name as well are settled first.
    for fits in (_has_both, _has_contact, _has_name_and_badge, _has_name):
        open_ = [each for each in found if not (each.member or each.in_doubt)]
        wanted = [
            [m for m in each.candidates if m not in taken and fits(each.entry, m)] for each in open_
        ]
        asked_for = Counter(member for fitting in wanted for member in fitting)
        for each, fitting in zip(open_, wanted, strict=True):
            if len(fitting) == 1 and asked_for[fitting[0]] == 1:
                each.member, each.by_contact = fitting[0], _has_contact(each.entry, fitting[0])
                taken.add(fitting[0])
            elif fitting and fits is _has_name:
                each.in_doubt = True
    return found


def _has_contact(entry: Entry, member: Member) -> bool:
    return bool(member.contact) and player_key(member.contact) == player_key(entry.player.contact)


def _has_both(entry: Entry, member: Member) -> bool:
    return entry.key == member.key and _has_contact(entry, member)


def _has_name(entry: Entry, member: Member) -> bool:
    """Two people with one name and different contacts are two people."""
    differ = member.contact and entry.player.contact and not _has_contact(entry, member)
    return entry.key == member.key and not differ


def _has_name_and_badge(entry: Entry, member: Member) -> bool:
    return entry.badge == member.badge and _has_name(entry, member)


def _overrule(found: list[Likeness], members: MemberList, chosen: Mapping[int, int | None]) -> None:
    problems: list[str] = []
    holders: dict[Member, Entry] = {}
    for each in found:
        if each.entry.badge in chosen:
            badge = chosen[each.entry.badge]
            if badge is not None and badge not in members.by_badge:
                details = {"series": members.series, "badge": badge}
                problem = _("Unknown member: nobody in %(series)s has badge #%(badge)d.")
                raise Refused(problem % details)
            each.member = None if badge is None else members.by_badge[badge]
        elif each.in_doubt:
            problem = _("Say who the event's %s is.") % each.entry
            problems.append(f"{could_be(each.entry.name, each.candidates)} {problem}")
        if each.member and holders.setdefault(each.member, each.entry) != each.entry:
            twice = {"one": holders[each.member], "other": each.entry, "member": each.member}
            problems.append(
                _("%(one)s and %(other)s cannot both be the member %(member)s.") % twice
            )
    if problems:
        raise Refused("\n".join([*problems, _("Nothing was saved.")]))


def _take_name(entry: Entry, member: Member) -> None:
    if entry.key != member.key:
        names = {"entry": entry, "name": member.name}
        note(_("%(entry)s goes by %(name)s, which is their name in the series.") % names)
    entry.name, entry.key = member.name, member.key
