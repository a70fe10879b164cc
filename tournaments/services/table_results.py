"""Puts the result of a game at the dice table on the scorecards."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core.errors import Conflict
from games.models import PlayedGame
from games.services.stakes import Billing
from tournaments.checks.submission import Submission, check_submission
from tournaments.formats.history import Status
from tournaments.models import Entry, Match, Result, TableGame
from tournaments.selectors.matches import find_match
from tournaments.selectors.table_games import is_trusted, seat_token, why_closed
from tournaments.services.checking import Checker
from tournaments.services.journal import changing, write_log
from tournaments.services.upkeep import keep_up_with_result
from tournaments.services.versions import next_match_number, save_result


class EventStakes:
    """What `games` calls, by way of the setting GAME_STAKES."""

    def check_open(self, game: PlayedGame) -> None:
        table = _table_of(game)
        if reason := why_closed(table) or _link_replaced(table):
            raise Conflict(reason)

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
    if game.record["claim"]["winner"] is None:
        return  # Cancelled at the limit of rounds, so the match is still to be played.
    checker, entries = Checker(table.stage), table.entries
    fighters = [(each["fighter"], each["recipe"]) for each in game.setup["players"]]
    submission = Submission(record=game.record, record_seat=0)
    checked = check_submission(
        submission, *fighters, wins_needed=checker.settings["wins_needed"], paired=False
    )
    match = table.match or _new_match(table, entries)
    reporter = None if is_trusted(game) else _reporter(game, entries)
    for seat, (name, recipe) in zip(match.seats.all(), fighters, strict=True):
        if not seat.fighter.fighter_name:
            seat.fighter_name, seat.recipe, seat.has_recipe = name, recipe, True
        speaks = reporter in (None, seat.entry)
        seat.claim = str(checked.outcome.seen_from(seat.position)) if speaks else ""
        seat.save()
    match.reported_by, match.played_at = reporter, checker.time_played(submission)
    status = Status.PENDING if reporter else Status.CONFIRMED
    message = gettext_noop("Played %(result)s at the dice table")
    result = str(checked.outcome)
    write_log(match.event, message, by=None, entry=entries[0], match=match, result=result)
    save_result(match, status, checked, source=Result.Source.DICE_TABLE, by=reporter)
    keep_up_with_result(table.stage, by=reporter)


def _new_match(table: TableGame, entries: list[Entry]) -> Match:
    event = table.stage.event
    match = table.stage.matches.create(event=event, number=next_match_number(event))
    for position, entry in enumerate(entries):
        match.seats.create(position=position, entry=entry)
    table.match = match
    table.save(update_fields=["match"])
    return find_match(event, match.number)


def _reporter(game: PlayedGame, entries: list[Entry]) -> Entry:
    """Whose word a pending result is. Someone else confirms it: the loser, if they were there."""
    assert game.record is not None
    proven = [seat.number for seat in game.seats.all() if seat.proven]
    winner = game.record["claim"]["winner"]
    return entries[winner if winner in proven else proven[0]]
