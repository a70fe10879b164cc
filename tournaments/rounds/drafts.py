"""A round, a start or a cut that only the desk can see yet, and what has overtaken it.

It is kept in `Stage.draft`, and a stage that is waiting to start has nothing else to show for it.
"""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any, Self

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.formats import FORMATS
from tournaments.formats.history import Badge, Entrant, History, Status
from tournaments.formats.paired import Fixture, PairedFormat
from tournaments.models import Event, Result, Stage
from tournaments.shared.queries.players import Roster
from tournaments.shared.queries.stages import (
    Step,
    first_seeding,
    load_history,
    next_stage,
    progress_of,
)

NAMED = 10
OVERTAKEN = gettext_noop("The players or results have changed since this was paired.")
_BY_BADGE = ("players", "clubs")  # Kept as pairs, since JSON has only text for keys.


@dataclass(frozen=True)
class Grounds:
    """What a draft was made from, in parts, so that the desk can be told which has changed."""

    players: Mapping[Badge, int | None]  # Each with the seed on the roster, where that counts.
    results: str
    settings: str
    clubs: Mapping[Badge, str]
    at: datetime

    @classmethod
    def now(cls, stage: Stage) -> Self:
        source = _source_of(stage)
        history, is_start = load_history(source), not source.started
        here = set(first_seeding(stage)) if is_start else _playing(history)
        entrants = [each for each in history.entrants if each.badge in here]
        by_seed, by_club = is_start and uses_seeds(stage), stage.settings.get("apart_rounds")
        return cls(
            {each.badge: each.seed if by_seed else None for each in entrants},
            _digest(_results(history)),
            _digest([_settings(source.settings), _settings(stage.settings)]),
            {each.badge: _digest(each.club)[:6] for each in entrants if by_club},
            timezone.now(),
        )

    @classmethod
    def from_json(cls, kept: Mapping[str, Any]) -> Self:
        by_badge = {part: dict(kept[part]) for part in _BY_BADGE}
        parts: dict[str, Any] = {**kept, **by_badge, "at": datetime.fromisoformat(kept["at"])}
        return cls(**parts)

    def as_json(self) -> dict[str, Any]:
        pairs = {part: [*getattr(self, part).items()] for part in _BY_BADGE}
        return vars(self) | pairs | {"at": self.at.isoformat()}

    def ranks_like(self, other: "Grounds") -> bool:
        """Whether nothing has changed that the players are seeded by."""
        return self.results == other.results and not _differ(self.players, other.players)


@dataclass(frozen=True)
class Draft:
    fixtures: Sequence[Fixture]
    """Empty for a format that opens its matches by itself, where they follow from the seeds."""
    basis: str
    """A digest of the roster and results that it was paired from."""
    seeds: Sequence[Badge] = ()
    """Who starts the stage, best first. Empty once it has started."""
    reseeded: bool = False
    grounds: Grounds | None = None  # 1.0.0 did not keep them.

    @classmethod
    def of(cls, stage: Stage) -> Self | None:
        if not (kept := stage.draft):
            return None
        fixtures = [
            Fixture(**row | {"players": tuple(row["players"]), "status": Status(row["status"])})
            for row in kept["fixtures"]
        ]
        grounds = Grounds.from_json(kept["grounds"]) if kept.get("grounds") else None
        seeds, reseeded = list(kept.get("seeds", ())), bool(kept.get("reseeded"))
        return cls(fixtures, kept["basis"], seeds, reseeded, grounds)

    def as_json(self) -> dict[str, Any]:
        fixtures = [asdict(fixture) for fixture in self.fixtures]
        grounds = self.grounds and self.grounds.as_json()
        return vars(self) | {"fixtures": fixtures, "grounds": grounds}

    @property
    def digest(self) -> str:
        """Tells a desk whether this is still the draft that it was shown."""
        return _digest([self.basis, [fixture.players for fixture in self.fixtures], *self.seeds])

    @property
    def can_start(self) -> bool:
        """Whether the parts of a start agree with each other, as those from a file may not."""
        seeds = set(self.seeds)
        seated = {badge for fixture in self.fixtures for badge in fixture.players}
        players = self.grounds.players.keys() if self.grounds else set()
        return len(self.seeds) == len(seeds) >= 2 and seated <= seeds <= players

    def is_current(self, history: History) -> bool:
        """For a round of a stage that has started. `changes_since` answers for any draft."""
        return self.basis == basis_of(history)


def drafted_stage(event: Event) -> Stage | None:
    """The stage whose draft is waiting: the one being played, or for a cut the next."""
    if event.stage.draft:
        return event.stage
    following = next_stage(event)
    is_due = following and following.draft and progress_of(event).step is Step.NEXT_STAGE
    return following if is_due else None


def uses_seeds(stage: Stage) -> bool:
    """Whether the order in which players start the stage decides whom they meet."""
    return stage.rules.paired and stage.paired_rules.uses_seeds(stage.settings)


def is_paired_by_round(stage: Stage) -> bool:
    """Or else it opens its matches by itself, or has none."""
    two = History([Entrant(1), Entrant(2)], settings=stage.settings)
    return stage.rules.paired and bool(stage.paired_rules.planned_rounds(two))


def opening_of(stage: Stage, seeds: Sequence[Badge]) -> History:
    """The stage as it would stand if these players started it now."""
    opening = History([Entrant(badge, seed) for seed, badge in enumerate(seeds, 1)])
    if isinstance(stage.rules, PairedFormat):
        opening = stage.rules.begin(seeds, stage.settings, stage.event.seed)
    clubs = dict(stage.event.entries.exclude(club="").values_list("badge", "club"))
    entrants = [replace(each, club=clubs.get(each.badge, "")) for each in opening.entrants]
    return replace(opening, entrants=entrants)


def changes_since(stage: Stage, draft: Draft) -> list[str]:
    """A sentence for each thing that has overtaken the draft. With none, it can be published."""
    if stage.started and draft.is_current(load_history(stage)):
        return []
    changes = list(_changes(stage, draft.grounds)) if draft.grounds else []
    if not changes and (stage.started or draft.grounds is None):
        return [_(OVERTAKEN)]
    return changes


def comings_and_goings(event: Event, came: Collection[Badge], went: Collection[Badge]) -> list[str]:
    roster = Roster(event)

    def names(badges: Collection[Badge]) -> str:
        entries = ((badge, roster.by_badge.get(badge)) for badge in sorted(badges))
        return _listed([roster.label(entry) if entry else f"#{badge}" for badge, entry in entries])

    lines = [(_("Now playing: %s."), came), (_("No longer playing: %s."), went)]
    return [line % names(badges) for line, badges in lines if badges]


def _changes(stage: Stage, then: Grounds) -> Iterator[str]:
    now = Grounds.now(stage)
    came, went = now.players.keys() - then.players.keys(), then.players.keys() - now.players.keys()
    if came or went or now.results != then.results:
        yield _(OVERTAKEN)
        yield from comings_and_goings(stage.event, came, went)
    if now.results != then.results:
        since = Result.objects.filter(match__stage=_source_of(stage), created_at__gt=then.at)
        if numbers := sorted(set(since.values_list("match__number", flat=True))):
            yield _("A result has changed, in match %s.") % _listed(numbers)
    if now.settings != then.settings:
        yield _("The settings have changed.")
    elif _differ(now.players, then.players):
        yield _("The seeds on the roster have changed.")
    if _differ(now.clubs, then.clubs):
        yield _("A player's club has changed.")


def _differ(one: Mapping[Badge, object], other: Mapping[Badge, object]) -> bool:
    return any(one[badge] != other[badge] for badge in one.keys() & other.keys())


def _listed(items: Sequence[object]) -> str:
    return ", ".join(map(str, items[:NAMED])) + ("…" if items[NAMED:] else "")


def _source_of(stage: Stage) -> Stage:
    """The stage whose players and results a draft follows from. For a cut, it is the one before."""
    return stage if stage.started else stage.event.stage


# 1.0.0 had none of the folded settings, and a round that it left unpublished must stay current.
_LEFT_ALONE = [(o.key, o.default) for rules in FORMATS.values() for o in rules.options if o.folded]


def basis_of(history: History) -> str:
    players, settings = sorted(_playing(history)), _settings(history.settings)
    clubs = [(e.badge, e.club) for e in history.entrants if history.settings.get("apart_rounds")]
    return _digest([players, _results(history), settings, *clubs])


def _playing(history: History) -> set[Badge]:
    return {each.badge for each in history.entrants} - history.gone


def _results(history: History) -> list[tuple[int, str, str]]:
    return [(each.number, str(each.status), each.result) for each in history.meetings]


def _settings(settings: Mapping[str, Any]) -> list[tuple[str, Any]]:
    return sorted(each for each in settings.items() if each not in _LEFT_ALONE)


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:20]
