"""Which fighters an event lets in."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from brawlboard.core.errors import NotFound, Refused
from fighters.models import Fighter
from fighters.selectors import fighter_named
from games.engine.reading import Json
from tournaments.checks.replay import plays_like
from tournaments.models import Event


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
        fighters = Fighter.objects.exclude(pk__in=self._rules.keys() - allowed)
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
