"""Adds a tournament from Challonge as an event, whole or not at all."""

from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import product
from typing import IO, TYPE_CHECKING, Any

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Refused
from tournaments.checks.agreement import Ruling
from tournaments.checks.submission import Checked
from tournaments.display.queries.standings import event_standings
from tournaments.events.queries import loose_ends
from tournaments.events.services import MAX_NAME_LENGTH, create_event, finish_event
from tournaments.formats.history import DECIDED, Status
from tournaments.formats.paired import Fixture
from tournaments.formats.round_robin import slot_of
from tournaments.formats.swiss import bye_for
from tournaments.models import Entry, Event, Result, Series, Stage
from tournaments.names import player_key, tidy_text
from tournaments.players.services.joining import Applicant, Intake
from tournaments.players.services.roster import drop_player
from tournaments.results.services.record import record
from tournaments.rounds.services.stages import add_stage, open_stage
from tournaments.shared.consequences import note
from tournaments.shared.journal import changing, write_log
from tournaments.shared.queries.events import find_event
from tournaments.shared.queries.matches import with_players
from tournaments.shared.queries.stages import load_history, stages_so_far
from tournaments.standings.recorded import recording
from tournaments.times import in_zone
from tournaments.transfer.challonge.plans import ChallongeStage, listed, plan_stages, who_took_part
from tournaments.transfer.challonge.reading import (
    ChallongeMatch,
    ChallongeParticipant,
    ChallongeTournament,
    read_tournament,
)
from tournaments.transfer.challonge.scores import loses_its_score, outcome_of

if TYPE_CHECKING:
    from django.contrib.auth.models import User

IMPORTED = gettext_noop("Imported from Challonge")
LONGEST_MATCH = 20
FINALS_TOPS = (2, 3, 4, 6, 8)


@dataclass(frozen=True)
class ImportedTournament:
    event: Event
    players: int
    results: int

    @property
    def summary(self) -> str:
        return _("Imported %(event)s. Players: %(players)d. Results: %(results)d.") % vars(self)


def import_tournament(
    *,
    file: IO[bytes],
    slug: str = "",
    series: Series | None = None,
    settings: Mapping[str, object] | None = None,
    owner: "User | None" = None,
) -> ImportedTournament:
    """It notes whatever could not be carried over exactly. `settings` overrule the file's."""
    tournament = read_tournament(file)
    people = who_took_part(tournament)
    first, *later = plans = plan_stages(tournament, people)
    given = {key: value for key, value in (settings or {}).items() if value is not None}
    for plan in plans:
        plan.settings["wins_needed"] = given.get("wins_needed", _usual_length(tournament))
    with transaction.atomic():
        event = create_event(
            slug=slug or slugify(tournament.url or tournament.name)[:60] or "challonge",
            format=first.format,
            name=tidy_text(tournament.name)[:MAX_NAME_LENGTH],
            settings=first.settings | given,
            owner=owner,
            series=series,
        )
        for plan in later:
            add_stage(
                event=event, format=plan.format, cut=plan.cut, settings=plan.settings, by=owner
            )
        _note_twin(tournament, event)
        replayer = Replayer(tournament, event, owner)
        replayer.enter(people)
        for number, plan in enumerate(plans, 1):
            if plan.matches:
                replayer.start(number, plan)
                replayer.play(plan.matches)
        if not given.keys() & {"final_wins_needed", "finals_top"}:
            replayer.fit_finals()
        replayer.end(people)
        if not tournament.has_times:  # Each result was stamped with the moment of the import.
            event.matches.update(played_at=None)
        results = event.matches.filter(status__in=DECIDED).count()
        return ImportedTournament(find_event(event.slug), len(people), results)


class Replayer:
    """Plays the tournament again, through the services that any event goes through."""

    def __init__(self, tournament: ChallongeTournament, event: Event, by: "User | None") -> None:
        self.tournament, self.event, self.by = tournament, event, by
        self.entries: dict[int, Entry] = {}  # By Challonge's id.

    def enter(self, people: Sequence[ChallongeParticipant]) -> None:
        namesakes = Counter(player_key(each.called) for each in people)
        with changing(self.event) as event:
            intake = Intake(event)
            members = (
                Counter(m.key for m in event.series.members.all()) if event.series else Counter()
            )
            for seed, each in enumerate(people, 1):
                key = player_key(each.called)
                if members[key] * namesakes[key] > 1:
                    raise _in_doubt(each.called)
                applicant = Applicant(name=each.called, seed=seed, is_newcomer=not members[key])
                try:
                    self.entries[each.id] = intake.take(applicant)
                except Refused as refusal:
                    problem = _("Participant %(id)d: %(cause)s Change it on Challonge.")
                    raise Refused(problem % {"id": each.id, "cause": refusal}) from None
            intake.save()
            write_log(event, IMPORTED, by=self.by, id=self.tournament.id)

    def start(self, number: int, plan: ChallongeStage) -> None:
        if len(plan.entrants) < 2:
            raise Refused(_("The file has matches, but fewer than two players to play them."))
        badge = {key: entry.badge for key, entry in self.entries.items()}
        entrants = [replace(each, badge=badge[each.badge]) for each in plan.entrants]
        with changing(self.event) as event:
            stage = event.stages.get(number=number)
            usual = stage.paired_rules.begin(
                [e.badge for e in entrants], stage.settings, event.seed
            )
            opening = replace(usual, entrants=entrants, state={**usual.state, **plan.state})
            fixtures = [bye_for(badge[key], n, opening, "") for n, key in plan.byes.items()]
            for match in () if stage.rules.advances_winners else plan.matches:
                one, other = (badge[key] for key in match.players)
                slot = slot_of(one, other) if plan.format == "round-robin" else ""
                fixtures.append(Fixture((one, other), match.round, slot=slot))
            fixtures.sort(key=lambda each: (each.round, each.status == Status.BYE))
            open_stage(stage, opening, fixtures, by=self.by)

    def play(self, matches: Sequence[ChallongeMatch]) -> None:
        """Gives each open match the next result of its two players, until none is left."""
        due: dict[frozenset[Entry | None], deque[ChallongeMatch]] = defaultdict(deque)
        for match in matches:
            if len(match.players) == 2:
                due[frozenset(self.entries[key] for key in match.players)].append(match)
        seen: set[int] = set()
        while True:
            with record(self.event, by=self.by) as ledger:
                stage = ledger.event.stage
                open_ = with_players(stage.matches.filter(status=Status.OPEN))
                if not (fresh := [each for each in open_ if each.number not in seen]):
                    break
                seen.update(each.number for each in fresh)
                for evidence in ledger.matches(fresh):
                    theirs = due[frozenset(evidence.players)]
                    if theirs and (match := theirs.popleft()).is_complete:
                        seat = evidence.players.index(self.entries[match.players[0]])
                        account = self._account(match, stage).seen_from(seat)
                        evidence.match.played_at = self._time(match.completed_at)
                        ledger.rule(evidence, Ruling(account), Result.Source.FILE)
        for match in matches:
            left = due.get(frozenset(self.entries[key] for key in match.players), ())
            is_on = match.state == "open" and not self.tournament.is_played_out
            if match in left and (match.is_complete or is_on):
                problem = _(
                    "The file has %s, which does not follow from the matches before it. Brawlboard "
                    "holds only the usual brackets, with no matches for places below third."
                )
                raise Refused(problem % self._naming(match))
        played = (match for match in matches if match.is_complete and len(match.players) == 2)
        if odd := [self._naming(match) for match in played if loses_its_score(match)]:
            note(_("The winner is kept, and a score that disagrees is not, in %s.") % listed(odd))

    def fit_finals(self) -> None:
        """Where the last matches of a bracket were longer, those still to come will be too."""
        with changing(self.event) as event:
            stage = event.stage
            if not (stage.started and stage.rules.advances_winners):
                return
            outcomes = ((each, each.outcome) for each in load_history(stage).meetings)
            played = [(each, max(o.won, o.lost)) for each, o in outcomes if o]
            longer = {
                n for _each, n in played if stage.settings["wins_needed"] < n <= LONGEST_MATCH
            }
            choices = [stage.settings] + [
                stage.settings | {"final_wins_needed": length, "finals_top": top}
                for length, top in product(sorted(longer), FINALS_TOPS)
            ]

            def fitting(settings: dict[str, Any]) -> int:
                return sum(stage.rules.length_of(m, settings, stage.state) == n for m, n in played)

            stage.chosen_settings = max(choices, key=fitting)
            stage.save(update_fields=["chosen_settings"])

    def end(self, people: Sequence[ChallongeParticipant]) -> None:
        is_finalized = self.tournament.is_finalized
        unplayed = self.event.matches.filter(status=Status.OPEN)
        for entry in (self.entries[each.id] for each in people if not each.active):
            # A drop would forfeit matches that a finished tournament left unplayed.
            if not (is_finalized and unplayed.filter(seats__entry=entry).exists()):
                drop_player(entry=entry, by=self.by)
        if not is_finalized:
            self._note_what_is_next()
            return
        with changing(self.event) as event:
            places = {self.entries[each.id].badge: each.final_rank for each in people}
            _keep_places(event, {b: place for b, place in places.items() if place})
            note(*loose_ends(event, finish_event(event=event, by=self.by)))
            if moment := self.tournament.completed_at:
                Event.objects.filter(pk=event.pk).update(finished_at=in_zone(moment, event.zone))

    def _note_what_is_next(self) -> None:
        if self.tournament.is_played_out:
            note(_("It was never finalized on Challonge. Finish it here for its places to count."))
        else:
            stage = find_event(self.event.slug).stage
            line = _(
                "Challonge does not say how long a match is. Here the usual one is first to %d."
            )
            finals = stage.rules.length_note(stage.settings)
            note(f"{line % stage.settings['wins_needed']} {finals}".strip())

    def _account(self, match: ChallongeMatch, stage: Stage) -> Checked:
        """It stands as it was recorded, so it is not held to the stage's length of match."""
        outcome = outcome_of(match)
        if outcome.is_draw and stage.rules.advances_winners:
            raise Refused(_("A bracket needs a winner, and %s has none.") % self._naming(match))
        return Checked(outcome)

    def _time(self, moment: datetime | None) -> datetime:
        """A season orders its events by their first results, so an old one needs an old time."""
        moment = moment or self.tournament.completed_at or self.tournament.started_at
        return in_zone(moment, self.event.zone) if moment else timezone.now()

    def _naming(self, match: ChallongeMatch) -> str:
        names = _(" v ").join(self.entries[key].name for key in match.players)
        details = {"id": match.id, "names": names, "round": match.round}
        return _("match %(id)d (%(names)s, round %(round)d)") % details


def _in_doubt(name: str) -> Refused:
    problem = _(
        "More than one player is called %s, so it is not known who is which member. Import the "
        "event by itself, and then add it to the series, which asks."
    )
    return Refused(problem % name)


def _usual_length(tournament: ChallongeTournament) -> int | None:
    """The winner's commonest score. 1-0 says nothing, since it is written where none was kept."""
    played = (m for m in tournament.matches if m.is_complete and len(m.players) == 2)
    decided = (each for each in map(outcome_of, played) if not each.is_draw)
    lengths = Counter(max(each.won, each.lost) for each in decided)
    likely = sorted(length for length in lengths if 1 < length <= LONGEST_MATCH)
    return max(likely, key=lengths.__getitem__, default=None)


def _keep_places(event: Event, places: dict[int, int]) -> None:
    """Challonge has tiebreaks that we lack, and an organizer there can settle a tie by hand."""
    ours = {row.entry.badge: row.rank for row in event_standings(event)}
    for stage in reversed(stages_so_far(event)):
        history = load_history(stage)
        theirs = {e.badge: places.pop(e.badge) for e in history.entrants if e.badge in places}
        if not theirs.items() <= ours.items():
            stage.state = stage.state | recording(history, theirs)
            stage.save(update_fields=["state"])
            note(_("The places are Challonge's. Changing a result here works them out afresh."))


def _note_twin(tournament: ChallongeTournament, event: Event) -> None:
    if event.series and tournament.id is not None:
        twins = event.series.events.filter(log__message=IMPORTED, log__details__id=tournament.id)
        if twin := twins.first():
            line = _("This tournament is in the series already, as %s. Delete one, or both count.")
            note(line % twin.slug)
