"""Puts the result of a game at the dice table on the scorecards."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict
from games.engine.reading import Json
from games.engine.recorded import read_fighters
from games.models import PlayedGame
from games.services.dice_kind import DICE
from games.services.stakes import Billing
from games.services.wargame_kind import WARGAME_KIND
from tournaments.checks.submission import Submission
from tournaments.dice_table.queries import is_trusted, seat_token, why_closed
from tournaments.formats.history import Status
from tournaments.models import Entry, Match, Result, TableGame
from tournaments.results.pair_papers import lines_between
from tournaments.results.services.checking import Checker
from tournaments.results.services.follow_on import keep_up_with_result
from tournaments.results.services.multiplayer_versions import count_played_game
from tournaments.results.services.versions import next_match_number, save_result
from tournaments.shared.journal import changing, write_log
from tournaments.shared.queries.matches import find_match
from tournaments.shared.queries.players import Admission


class EventStakes:
    """What `games` calls, by way of the setting GAME_STAKES."""

    def check_open(self, game: PlayedGame) -> None:
        table = _table_of(game)
        if reason := why_closed(table) or _link_replaced(table):
            raise Conflict(reason)

    def check_decision(self, game: PlayedGame, decision: Json) -> None:
        if game.kind == WARGAME_KIND and decision.get("type") == "pick":
            Admission(_table_of(game).stage.event).admit_drafted(decision)

    def settle(self, game: PlayedGame) -> None:
        with changing(_table_of(game).stage.event):
            self.check_open(game)  # Again, now that nobody else can change the event.
            _count(_table_of(game), game)

    def billing(self, game: PlayedGame) -> Billing | None:
        try:
            table = _table_of(game)
        except Conflict:
            return None
        event = table.stage.event
        if game.finished and table.match:
            status = _how_it_counts(table.match)
        else:
            status = why_closed(table) or _link_replaced(table) or ""
        return Billing(event.name, event.get_absolute_url(), status)


def _table_of(game: PlayedGame) -> TableGame:
    tables = TableGame.objects.select_related("game", "stage__event", "match")
    table = tables.filter(game=game).first()
    if table is None:
        raise Conflict(_("This game's match has been deleted."))
    return table


def _link_replaced(table: TableGame) -> str | None:
    good = {"", *(seat_token(entry, table.game) for entry in table.entries)}
    for seat in table.game.seats.all():
        if seat.token not in good:
            problem = _("A private link was replaced. %s must sit down again from their scorecard.")
            return problem % seat.name
    return None


def _how_it_counts(match: Match) -> str:
    if match.status == Status.PENDING:
        return _("The result is on the scorecards, and counts once it is confirmed there.")
    if match.decided and match.results.latest("version").source == Result.Source.DICE_TABLE:
        return _("The result is on the scorecards, and needs no confirming.")
    return _("On the scorecards this match is now: %s.") % match.get_status_display()


def _count(table: TableGame, game: PlayedGame) -> None:
    assert game.record is not None
    winner, entries = game.record["claim"]["winner"], table.entries
    if winner is None:
        return  # Cancelled at the limit of rounds, so the match is still to be played.
    match = table.match or _new_match(table, entries)
    reporter = None if is_trusted(game) else entries[_reporting_seat(game, winner)]
    if game.kind == DICE:
        _keep_named_fighters(match, read_fighters(game.setup))
    if table.stage.rules.multiplayer:
        count_played_game(match, game.record, reporter=reporter)
    else:
        _count_duel(match, game.record, reporter)


def _count_duel(match: Match, record: Json, reporter: Entry | None) -> None:
    checker, (first, second) = Checker(match.stage), match.seats.all()
    submission = Submission(record=record, record_seat=0)
    checked = checker.check_result(submission, first.fighter, second.fighter)
    for seat in (first, second):
        speaks = reporter in (None, seat.entry)
        seat.claim = str(checked.outcome.seen_from(seat.position)) if speaks else ""
        seat.save(update_fields=["claim"])
    match.reported_by, match.played_at = reporter, checker.time_played(submission)
    status = Status.PENDING if reporter else Status.CONFIRMED
    save_result(match, status, checked, source=Result.Source.DICE_TABLE, by=reporter)
    message = gettext_noop("Played %(result)s at the dice table")
    write_log(match.event, message, by=None, entry=first.entry, match=match, result=match.result)
    keep_up_with_result(match.stage, by=reporter)


def _keep_named_fighters(match: Match, fighters: Sequence[tuple[str, str]]) -> None:
    for seat, (name, recipe) in zip(match.seats.all(), fighters, strict=True):
        if not seat.fighter.fighter_name:
            seat.fighter_name, seat.recipe, seat.has_recipe = name, recipe, True
            seat.save()


def _new_match(table: TableGame, entries: list[Entry]) -> Match:
    event = table.stage.event
    match = table.stage.matches.create(event=event, number=next_match_number(event), set_apart=True)
    # Paper that came in before the game ended is of earlier meetings, however alike they read.
    lines_between(table.stage, *entries).filter(older_than=None).update(older_than=match.number)
    for position, entry in enumerate(entries):
        match.seats.create(position=position, entry=entry)
    table.match = match
    table.save(update_fields=["match"])
    return find_match(event, match.number)


def _reporting_seat(game: PlayedGame, winner: object) -> int:
    """Whose word a pending result is: the winner's if possible, so that a loser confirms it."""
    proven = [seat.number for seat in game.seats.all() if seat.proven]
    return next((seat for seat in proven if seat == winner), proven[0])
