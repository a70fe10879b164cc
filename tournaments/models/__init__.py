from tournaments.models.announcements import Announcement
from tournaments.models.art import Art
from tournaments.models.entries import Entry, FighterCopy, Player
from tournaments.models.events import Event, FighterRule, Membership
from tournaments.models.invitations import Invitation
from tournaments.models.log import ImportedFile, LogEntry, Receipt
from tournaments.models.matches import Match, Result, Seat
from tournaments.models.scorecards import CardLine, Scorecard
from tournaments.models.stages import Participant, Stage
from tournaments.models.table_games import TableGame, TablePlayer

__all__ = [
    "Announcement",
    "Art",
    "CardLine",
    "Entry",
    "Event",
    "FighterCopy",
    "FighterRule",
    "ImportedFile",
    "Invitation",
    "LogEntry",
    "Match",
    "Membership",
    "Participant",
    "Player",
    "Receipt",
    "Result",
    "Scorecard",
    "Seat",
    "Stage",
    "TableGame",
    "TablePlayer",
]
