"""Who in a series is meant by a name, a badge number or a contact."""

from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict, NotFound, Refused
from brawlboard.core.rows import only
from brawlboard.core.turns import turn_to_write
from tournaments.codes import new_challenge_code, new_token
from tournaments.models import Entry, Event, Member, Series
from tournaments.names import MAX_BADGE, MAX_NAME_LENGTH, check_name, player_key, tidy_text
from tournaments.shared.consequences import noting
from tournaments.shared.queries.series import could_be

MAX_CONTACT_LENGTH = 200


@contextmanager
def changing_series(series: Series) -> Iterator[Series]:
    """Yields the series as it now stands, with other writers waiting, and gives it a new stamp.

    Its events are locked first, since that is the order in which a new entry takes the locks.
    """
    with noting(), turn_to_write(), transaction.atomic():
        list(Event.objects.select_for_update().filter(series=series).order_by("pk").values("pk"))
        current = only(Series.objects.select_for_update().filter(pk=series.pk))
        if current is None:
            raise NotFound(_("%s has been deleted.") % series.name)
        yield current
        Series.objects.filter(pk=series.pk).update(stamp=new_token())


@contextmanager
def changing_member(member: Member) -> Iterator[Member]:
    """Like `changing_series`, and yields the member as they now stand."""
    with changing_series(member.series) as series:
        current = only(series.members.filter(pk=member.pk))
        if current is None:
            raise NotFound(_("%s is no longer a member.") % member)
        yield current


class MemberList:
    """Finds members, and builds new ones in memory until `save`."""

    def __init__(self, series_key: int) -> None:
        rows = Series.objects.filter(pk=series_key)
        # Two events may be adding the same person at once. A preview has no transaction.
        self.series = (rows.select_for_update() if connection.in_atomic_block else rows).get()
        self.by_badge: dict[int, Member] = {}
        self.by_key: dict[str, list[Member]] = defaultdict(list)
        self.by_contact: dict[str, list[Member]] = defaultdict(list)
        self.added: list[Member] = []
        self._filled_in: list[Member] = []
        self._highest_badge = self.series.highest_badge
        # A member's code is typed in events too, where it must not be an entry's.
        entries = Entry.objects.filter(event__series=self.series)
        self.codes = set(entries.values_list("challenge_code", flat=True))
        for member in self.series.members.all():
            self._index(member)

    def reserve_badge(self, badge: int) -> None:
        self._highest_badge = max(self._highest_badge, badge)

    def spare_badge(self, avoiding: Container[int] = ()) -> int:
        badge = self._highest_badge + 1
        while badge in avoiding:
            badge += 1
        if badge > MAX_BADGE:
            raise Conflict(_("The highest badge number is taken, so give a badge number."))
        return badge

    def find(self, name: str, badge: int | None = None, contact: str = "") -> Member | None:
        """The member who is meant, or None for somebody new."""
        name = check_name(name)
        namesakes = self.by_key.get(player_key(name), [])
        if badge is not None:
            holder = self.by_badge.get(badge)
            if holder and holder.key != player_key(name):
                details = {"badge": badge, "name": holder.name, "series": self.series}
                problem = _("Badge #%(badge)d already belongs to %(name)s in %(series)s.")
                raise Conflict(problem % details)
            return holder
        if contact := player_key(contact):
            known = [each for each in namesakes if player_key(each.contact) == contact]
            namesakes = known or [each for each in namesakes if not each.contact]
        if len(namesakes) > 1:
            raise Refused(f"{could_be(name, namesakes)} {_('Give a badge number or a contact.')}")
        return namesakes[0] if namesakes else None

    def add(
        self,
        name: str,
        badge: int | None = None,
        contact: str = "",
        full_name: str = "",
        *,
        avoiding: Container[int] = (),
    ) -> Member:
        """Always somebody new. With no `badge`, they get the next that is not in `avoiding`."""
        name = check_name(name)
        if badge is None:
            badge = self.spare_badge(avoiding)
        if holder := self.by_badge.get(badge):
            details = {"badge": badge, "name": holder.name}
            raise Conflict(_("Badge #%(badge)d already belongs to %(name)s.") % details)
        member = Member(series=self.series, badge=badge, name=name, key=player_key(name))
        while member.challenge_code in self.codes:
            member.challenge_code = new_challenge_code()
        self._index(member)
        self.fill_in(member, contact, full_name)
        self.added.append(member)
        return member

    def fill_in(self, member: Member, contact: str, full_name: str) -> None:
        """Keeps the details that the member lacked."""
        before = (member.contact, member.full_name)
        member.full_name = member.full_name or tidy_text(full_name)[:MAX_NAME_LENGTH]
        if not member.contact and (contact := tidy_text(contact)[:MAX_CONTACT_LENGTH]):
            member.contact = contact
            self.by_contact[player_key(contact)].append(member)
        if member.pk and before != (member.contact, member.full_name):
            self._filled_in.append(member)

    def save(self) -> list[Member]:
        Member.objects.bulk_update(self._filled_in, ["contact", "full_name"], batch_size=500)
        if self.added:
            highest = max(self.series.highest_badge, *(each.badge for each in self.added))
            Series.objects.filter(pk=self.series.pk).update(
                highest_badge=highest, stamp=new_token()
            )
        return Member.objects.bulk_create(self.added)

    def _index(self, member: Member) -> None:
        self.by_badge[member.badge] = member
        self.by_key[member.key].append(member)
        if member.contact:
            self.by_contact[player_key(member.contact)].append(member)
        self.codes.add(member.challenge_code)
        self.reserve_badge(member.badge)
