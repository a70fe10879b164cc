"""An event's games at the dice table, and putting their results on the scorecards."""

from collections.abc import Mapping, Sequence

from django.db.models import Prefetch
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from brawlboard.core import throttle
from brawlboard.core.errors import Conflict, NotAllowed, NotFound, Refused
from brawlboard.core.limits import GAMES_AN_HOUR
from brawlboard.core.rows import only
from fighters.models import Fighter
from games.engine.reading import Json
from games.engine.recorded import read_fighters
from games.models import PlayedGame
from games.services.dice_kind import DICE
from games.services.seats import prove_seat
from games.services.stakes import EventNote
from games.services.storage import NewSeat, create_game, locked_game
from games.services.wargame_kind import WARGAME_KIND
from tournaments.checks.submission import Submission
from tournaments.formats.history import Status
from tournaments.formats.multiplayer.terms import TableTerms
from tournaments.models import Entry, FighterCopy, Match, Result, Seat, TableGame, TablePlayer
from tournaments.results.picks import takes_picks
from tournaments.results.services.checking import Checker
from tournaments.results.services.record import record
from tournaments.results.wording import as_typed
from tournaments.shared.journal import Actor, changing, changing_entry, write_log
from tournaments.shared.queries.dice_table import (
    fighters_of,
    is_trusted,
    is_wargame,
    live_games,
    may_call_off,
    seat_token,
    setup_for,
    why_closed,
)
from tournaments.shared.queries.matches import find_match, matches_between
from tournaments.shared.queries.players import Admission, Roster


def challenge_at_table(*, player: Entry, opponent: Entry, real_dice: bool = False) -> TableGame:
    """A free-for-all's game between these two: the one they are playing, or else a new one."""
    with changing_entry(player) as player:
        stage, opponent = player.event.stage, player.event.entries.get(pk=opponent.pk)
        if stage.rules.paired:
            raise Conflict(_("This event has pairings. Play the match on your scorecard."))
        checker = Checker(stage)
        checker.check_players(player, opponent)
        if playing := next((t for t in live_games(player) if opponent in t.entries), None):
            return playing
        meetings = len(matches_between(stage, player, opponent))
        checker.check_may_meet(player, opponent, meetings=meetings)
        return _start(checker, player, [player, opponent], None, real_dice, {})


def play_match_at_table(
    *, player: Entry, number: int, real_dice: bool = False, fighters: Mapping[int, str] = {}
) -> TableGame:
    """A paired match's game. `fighters` names one, by seat, for each player who has none."""
    with changing_entry(player) as player:
        match = find_match(player.event, number)
        if match.seat_of(player) is None:
            raise NotAllowed(_("Match %d is not one of yours.") % number)
        if match.status != Status.OPEN:
            raise Conflict(_("Match %d is not waiting to be played.") % number)
        if playing := next((t for t in live_games(player) if t.match == match), None):
            return playing
        if takes_picks(match.stage) and not all(seat.fighter_name for seat in match.seats.all()):
            raise Conflict(_("Both players must first pick a fighter on their scorecards."))
        entries = list(filter(None, match.players))
        return _start(Checker(player.event.stage), player, entries, match, real_dice, fighters)


def sit_down(*, player: Entry, code: str) -> str:
    """Give the player their seat, and return its token."""
    place = _place_of(player, code)
    token = seat_token(player, place.table_game.game)
    prove_seat(code=code, seat=place.position, token=token)
    return token


def call_off(*, player: Entry, code: str) -> None:
    """Put a game aside with no result, so that the match can be played some other way."""
    table = _place_of(player, code).table_game
    # The game's lock comes before the event's, as it does for the last move.
    with locked_game(code) as opened, changing(player.event):
        if opened.game.finished:
            raise Conflict(_("That game is over, and its result is on your scorecard."))
        if not may_call_off(opened.game):
            raise Conflict(_("The dice are rolled, so this game must be played out."))
        _put_aside(table, player, player)


def call_off_at_desk(*, entry: Entry, by: Actor = None) -> None:
    """Put aside all of a player's games, rolled or not, as when an opponent has walked away."""
    with changing_entry(entry) as entry:
        tables = live_games(entry)
        if not tables:
            raise Conflict(_("%s has no game under way at the dice table.") % entry)
        for table in tables:
            _put_aside(table, entry, by)


def _put_aside(table: TableGame, entry: Entry, by: Actor) -> None:
    if TableGame.objects.filter(pk=table.pk, called_off=False).update(called_off=True):
        message = gettext_noop("Called off a game at the dice table")
        write_log(entry.event, message, by=by, entry=entry, match=table.match)


def _place_of(player: Entry, code: str) -> TablePlayer:
    place = player.table_places.filter(table_game__game__code=code).first()
    if place is None:
        raise NotFound(_("You have no seat in that game."))
    return place


def _start(
    checker: Checker,
    player: Entry,
    entries: Sequence[Entry],
    match: Match | None,
    real_dice: bool,
    named: Mapping[int, str],
) -> TableGame:
    checker.hours.check_played(checker.now)
    kind, setup = _kind_and_setup(checker, entries, match, named)
    throttle.hit(f"table-game:{player.pk}", limit=GAMES_AN_HOUR, seconds=3600)
    roster = Roster(player.event, entries)
    game = create_game(
        kind=kind,
        setup=setup,
        seats=[NewSeat(roster.label(entry)) for entry in entries],
        real_dice=real_dice,
        casual=False,
    )
    # Two live games for one match would let a player keep the better one.
    rivals = TableGame.objects.filter(match=match, game__record__isnull=True)
    for entry in entries:
        rivals = rivals.filter(players__entry=entry)
    rivals.update(called_off=True)
    table = TableGame.objects.create(game=game, stage=checker.stage, match=match)
    TablePlayer.objects.bulk_create(
        TablePlayer(table_game=table, entry=entry, position=seat)
        for seat, entry in enumerate(entries)
    )
    # This also tells the other players' scorecards that there is a seat for them.
    message = gettext_noop("Started a game at the dice table")
    write_log(player.event, message, by=player, entry=player, match=match)
    return table


def _kind_and_setup(
    checker: Checker, entries: Sequence[Entry], match: Match | None, named: Mapping[int, str]
) -> tuple[str, Json]:
    if gone := next((entry for entry in entries if not entry.active), None):
        raise Conflict(_("%s has dropped out. The desk can reinstate them.") % gone.name)
    if is_wargame(checker.stage):
        return WARGAME_KIND, TableTerms(checker.settings).battle(len(entries)).as_json()
    fighters = [
        _contender(checker, entries[seat], fighter, named.get(seat, ""))
        for seat, fighter in enumerate(fighters_of(match, entries))
    ]
    return DICE, setup_for(checker.stage, fighters, match)


def _contender(checker: Checker, entry: Entry, own: FighterCopy, named: str) -> tuple[str, str]:
    if not (own.fighter_name or named.strip()):
        raise Refused(_("Name a fighter for %s.") % entry.name)
    admitted = checker.admission.admit(own.fighter_name or named)
    fighter: Fighter | FighterCopy = own if own.fighter_name else admitted
    if not fighter.has_recipe:
        problem = _("The dice of %s are not known, so the dice table cannot play this match.")
        raise Refused(problem % admitted.name)
    return own.fighter_name or admitted.name, fighter.recipe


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

    def billing(self, game: PlayedGame) -> EventNote:
        try:
            table = _table_of(game)
        except Conflict as deleted:
            return EventNote("", "", str(deleted))
        event = table.stage.event
        if game.finished and table.match:
            status = _how_it_counts(table.match)
        elif game.record and game.record["claim"]["winner"] is None:
            status = _("Nobody won, so there is no result for the scorecards.")
        else:
            status = why_closed(table) or _link_replaced(table) or ""
        # By way of the phone's own cookie, so that a seat's link never gives away a private one.
        card_url = reverse("events:my_card", args=[event.slug])
        return EventNote(event.name, event.get_absolute_url(), status, card_url)


def _table_of(game: PlayedGame) -> TableGame:
    """Read with care, since every open table of an event asks for this about once a second."""
    seats = Prefetch("match__seats", Seat.objects.select_related("entry"))
    tables = TableGame.objects.select_related("game", "stage__event", "match")
    table = only(tables.prefetch_related("game__seats", seats).filter(game=game))
    if table is None:
        raise Conflict(_("This game's match has been deleted."))
    if table.match:
        table.match.stage = table.stage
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
            account = checker.check_result(submission, *played, match=table.match)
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
