"""Which of an event's games at the dice table can still be played, and on what terms."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext as _

from brawlboard.core.errors import Conflict
from games.engine.reading import Json
from games.engine.recorded import read_fighters
from games.models import PlayedGame
from games.services.dice_kind import dice_setup
from tournaments.formats.history import Status
from tournaments.formats.multiplayer.terms import TableTerms
from tournaments.models import Entry, FighterCopy, Match, Stage, TableGame, TablePlayer
from tournaments.shared.queries.events import hours_of
from tournaments.shared.queries.matches import matches_between, matches_of


def seat_token(entry: Entry, game: PlayedGame) -> str:
    """Made from the private link, so that replacing the link also takes back the seat."""
    return hashlib.sha256(f"seat:{game.code}:{entry.token}".encode()).hexdigest()[:32]


def is_trusted(game: PlayedGame) -> bool:
    """Whether each player sat down by their own private link, and the server rolls."""
    return not game.real_dice and not game.seats.filter(proven=False).exists()


def may_call_off(game: PlayedGame) -> bool:
    """Nobody may walk away from a trusted game once they have seen its dice."""
    return not (is_trusted(game) and game.steps.exclude(numbers=[]).exists())


def open_matches(entry: Entry) -> list[Match]:
    return [match for match in matches_of(entry) if match.status == Status.OPEN]


def is_wargame(stage: Stage) -> bool:
    return stage.rules.multiplayer and TableTerms(stage.settings).is_wargame


def fighters_of(match: Match | None, entries: Sequence[Entry]) -> list[FighterCopy]:
    return [seat.fighter for seat in match.seats.all()] if match else list(entries)


def setup_for(
    stage: Stage, fighters: Sequence[tuple[str, str]], match: Match | None = None
) -> Json:
    if not stage.rules.multiplayer:
        return dice_setup(fighters, wins_needed=stage.length_of(match))
    terms = TableTerms(stage.settings)
    return dice_setup(
        fighters, variant=terms.variant.id, wins_needed=terms.wins_needed, options=terms.options
    )


def live_games(entry: Entry) -> list[TableGame]:
    """The unfinished games that this player has a seat in, oldest first."""
    if not entry.table_places.exists():
        return []  # As for most cards, which are spared a far longer query.
    unfinished = TableGame.objects.filter(
        players__entry=entry, called_off=False, game__record__isnull=True
    ).select_related("game", "stage__event", "match")
    return [each for each in unfinished.order_by("pk") if why_closed(each) is None]


def is_committed(entry: Entry) -> bool:
    """Whether this player has a game that must be played out."""
    return not all(may_call_off(table.game) for table in live_games(entry))


class GamesUnderWay:
    """A stage's unfinished games, read once for one report or for a whole file of cards."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    def check_none_binds(self, players: Sequence[Entry | None], match: Match | None = None) -> None:
        """Refuse a player's word that would take the place of a game that must be played out."""
        seated = {player.pk for player in players if player}
        for key in (key for key, at_table in self._players.items() if at_table == seated):
            table = TableGame.objects.select_related("game", "stage__event", "match").get(pk=key)
            if table.match == match and not may_call_off(table.game) and not why_closed(table):
                problem = _(
                    "The game of %s at the dice table must be played out, and reports its own "
                    "result. Only the desk can call it off."
                )
                raise Conflict(problem % _(" and ").join(entry.name for entry in table.entries))

    @cached_property
    def _players(self) -> dict[int, set[int]]:
        places = TablePlayer.objects.filter(
            table_game__stage=self.stage,
            table_game__called_off=False,
            table_game__game__record__isnull=True,
        )
        players = defaultdict(set)
        for table, entry in places.values_list("table_game_id", "entry_id"):
            players[table].add(entry)
        return players


def why_closed(table: TableGame) -> str | None:
    """Why an unfinished game can no longer count, if it cannot."""
    stage, event, entries = table.stage, table.stage.event, table.entries
    if table.called_off:
        return _("This game was called off.")
    if event.finished or event.stage != stage:
        return _("This part of the event is over, so the game no longer counts.")
    try:
        hours_of(stage).check_handed_in(timezone.now())
    except Conflict as late:
        return str(late)
    if table.match and table.match.status != Status.OPEN:
        return _("Match %d has been settled another way.") % table.match.number
    if not _is_as_agreed(table, entries):
        return _("The players, fighters or rules have changed. Start again from your scorecard.")
    if not table.match and len(matches_between(stage, *entries)) >= stage.settings["max_meetings"]:
        return _("These two have met as often as the event allows.")
    return None


def _is_as_agreed(table: TableGame, entries: list[Entry]) -> bool:
    if len(entries) != table.game.seats.count() or not all(entry.active for entry in entries):
        return False
    if table.match and table.match.players != entries:
        return False
    if is_wargame(table.stage):
        return True  # Its squads are drafted, and its terms are fixed once the stage starts.
    played = read_fighters(table.game.setup)
    # A player with no fighter of their own had one named for this game.
    entered = [
        (fighter.fighter_name, fighter.recipe) if fighter.fighter_name else named
        for fighter, named in zip(fighters_of(table.match, entries), played, strict=True)
    ]
    return bool(setup_for(table.stage, entered, table.match) == table.game.setup)
