"""Finding players by what people call them, and the fighters that they may bring."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from brawlboard.core.errors import NotFound, Refused
from fighters.models import Fighter
from fighters.names import near_names
from fighters.selectors import fighter_named, listed_fighters
from games.engine.reading import Json
from tournaments.checks.replay import plays_like
from tournaments.models import Entry, Event
from tournaments.names import (
    MAX_NAME_LENGTH,
    player_key,
    searching_players_for,
    split_reference,
    tidy_text,
)


class Roster:
    """Looks up `Ada`, `#12` or `Ada #12` among some entries, by default all of the event's."""

    def __init__(self, event: Event, entries: Iterable[Entry] | None = None) -> None:
        self.event = event
        self.by_badge: dict[int, Entry] = {}
        self.by_key: dict[str, list[Entry]] = defaultdict(list)
        for entry in event.entries.all() if entries is None else entries:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        self.by_badge[entry.badge] = entry
        self.by_key[entry.key].append(entry)

    @cached_property
    def by_pk(self) -> dict[int | None, Entry]:
        return {entry.pk: entry for entry in self.by_badge.values()}

    def find(self, text: str) -> Entry:
        namesakes = self.by_key.get(player_key(text), [])
        if len(namesakes) == 1:
            return namesakes[0]
        if namesakes:
            details = {"name": tidy_text(text), "both": _(" or ").join(map(str, namesakes))}
            raise Refused(_('"%(name)s" could be %(both)s. Use the badge number.') % details)
        name, badge = split_reference(text)
        entry = None if badge is None else self.by_badge.get(badge)
        if entry and (not name or player_key(name) == entry.key):
            return entry
        raise Refused(self._why_unknown(name, badge, entry))

    def label(self, entry: Entry) -> str:
        """The name, with the badge number where it takes that to tell two people apart."""
        return str(entry) if len(self.by_key.get(entry.key, ())) > 1 else entry.name

    def _why_unknown(self, name: str, badge: int | None, holder: Entry | None) -> str:
        details = {"name": name[:MAX_NAME_LENGTH], "badge": badge, "holder": holder}
        if holder:
            return _('Badge #%(badge)d belongs to %(holder)s, not to "%(name)s".') % details
        if badge is not None:
            return _("Unknown player: nobody in this event has badge #%(badge)d.") % details
        if not name:
            return _("A player's name is missing.")
        problem = _('Unknown player: nobody in this event is called "%(name)s".') % details
        if name.isdecimal():
            return f"{problem} {_('For a badge number, write #%(name)s.') % details}"
        if near := near_names(name, self.event.entries.values_list("name", flat=True)):
            return f"{problem} {_('Did you mean %s?') % ', '.join(near)}"
        return problem


def find_entry(event: Event, text: str) -> Entry:
    """One look-up, without loading the whole roster."""
    _name, badge = split_reference(text)
    likely = [*event.entries.filter(key=player_key(text))]
    if badge is not None and not likely:
        likely = [*event.entries.filter(badge=badge)]
    return Roster(event, likely).find(text)


def search_entries(entries: QuerySet[Entry], text: str) -> QuerySet[Entry]:
    """Those with this text in their name or fighter, or with this badge number."""
    if not (text := tidy_text(text)):
        return entries
    is_wanted = searching_players_for(text)
    rows = entries.order_by().values_list("pk", "badge", "name", "fighter_name")
    return entries.filter(pk__in=[pk for pk, *known_by in rows if is_wanted(*known_by)])


class Admission:
    """Remembers each answer, so that a file of many rows asks once for each fighter."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self._rules = dict(event.fighter_rules.values_list("fighter_id", "allowed"))
        self._admitted: dict[str, Fighter] = {}

    def admit(self, name: str) -> Fighter:
        if name not in self._admitted:
            try:
                fighter = fighter_named(name)
            except NotFound as unknown:
                raise Refused(str(unknown)) from None  # A bad value, not a missing page.
            self._check(fighter)
            self._admitted[name] = fighter
        return self._admitted[name]

    def admit_drafted(self, pick: Json) -> None:
        """A wargame's pick brings its own recipe, which must be that of the fighter it names."""
        fighter = self.admit(pick["fighter"])
        own = (fighter.name, fighter.recipe)
        if not (fighter.has_recipe and plays_like((pick["fighter"], pick["recipe"]), own)):
            raise Refused(_("%s was drafted with dice that are not its own.") % fighter.name)

    def fighters(self) -> QuerySet[Fighter]:
        allowed = [fighter for fighter, allows in self._rules.items() if allows]
        fighters = listed_fighters().exclude(pk__in=self._rules.keys() - allowed)
        if self.event.legal_only:
            return fighters.filter(Q(tournament_legal=True) | Q(pk__in=allowed))
        return fighters

    def _check(self, fighter: Fighter) -> None:
        details = {"fighter": fighter.name, "event": self.event.name}
        allowed = self._rules.get(fighter.pk)
        if allowed is False:
            raise Refused(_("%(fighter)s is banned: it is on the ban list of %(event)s.") % details)
        if self.event.legal_only and not (allowed or fighter.tournament_legal):
            problem = _(
                "%(fighter)s is not tournament legal, and is not on the allow list of %(event)s."
            )
            raise Refused(problem % details)
