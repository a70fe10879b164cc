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
from tournaments.models import FighterCopy, Match, Result, Seat, TableGame
from tournaments.results.services.record import record
from tournaments.results.wording import as_typed
from tournaments.shared.journal import changing
from tournaments.shared.queries.players import Admission

DICE_TABLE = Result.Source.DICE_TABLE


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
    """A claim by every seat, or by one player alone if nobody else proved who they were."""
    assert game.record is not None
    winner, entries = game.record["claim"]["winner"], table.entries
    if winner is None:
        return  # Cancelled at the limit of rounds, so the match is still to be played.
    reporter = None if is_trusted(game) else entries[_reporting_seat(game, winner)]
    with record(table.stage.event, by=reporter) as ledger:
        checker, submission = ledger.checker(), Submission(record=game.record, record_seat=0)
        if table.match:
            evidence = ledger.match(table.match.number)
        else:
            pair = ledger.pair(entries[0], entries[1])
            evidence = ledger.new_match(entries[0], entries[1], pair, set_apart=True)
        seats = evidence.match.seats.all() if table.match else []
        fighters = [seat.fighter for seat in seats] or entries
        played = _as_played(fighters, game)
        if table.stage.rules.multiplayer:
            account = checker.check_for(evidence, submission)
        else:
            account = checker.check_result(submission, *played)
        played_at = checker.time_played(submission)
        for entry in [reporter] if reporter else entries:
            ledger.claim(evidence, entry, DICE_TABLE, account=account, played_at=played_at)
        message = gettext_noop("Played %(result)s at the dice table")
        ledger.log(message, evidence.match, entries[0], result=as_typed(account, evidence))
        ledger.save()
        table.match = evidence.match
        table.save(update_fields=["match"])
        _keep_named_fighters(evidence.match, played)


def _as_played(fighters: Sequence[FighterCopy], game: PlayedGame) -> list[FighterCopy]:
    """A player who entered without a fighter named one at the table."""
    if game.kind != DICE:
        return list(fighters)
    return [
        own if own.fighter_name else Seat(fighter_name=name, recipe=recipe, has_recipe=True)
        for own, (name, recipe) in zip(fighters, read_fighters(game.setup), strict=True)
    ]


def _keep_named_fighters(match: Match, played: Sequence[FighterCopy]) -> None:
    for position, named in enumerate(played):
        if not named.pk:
            seat = match.seats.filter(position=position)
            seat.update(fighter_name=named.fighter_name, recipe=named.recipe, has_recipe=True)


def _reporting_seat(game: PlayedGame, winner: object) -> int:
    """Whose word a pending result is: the winner's if possible, so that a loser confirms it."""
    proven = [seat.number for seat in game.seats.all() if seat.proven]
    return next((seat for seat in proven if seat == winner), proven[0])
