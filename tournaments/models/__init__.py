from tournaments.models.awards import Award
from tournaments.models.entries import Art, Entry, FighterCopy, Participant, Player
from tournaments.models.events import (
    Announcement,
    Event,
    FighterRule,
    Invitation,
    Membership,
    Stage,
)
from tournaments.models.imports import ColumnChoice, Import
from tournaments.models.log import ImportedFile, LogEntry, Receipt
from tournaments.models.matches import Match, Result, Seat, TableGame, TablePlayer
from tournaments.models.scorecards import CardLine, Claim, Scorecard
from tournaments.models.series import Member, Series, SeriesStaff
from tournaments.models.sign_ups import SignUp
from tournaments.models.tokens import StaffReceipt, StaffToken

__all__ = [
    "Announcement",
    "Art",
    "Award",
    "CardLine",
    "Claim",
    "ColumnChoice",
    "Entry",
    "Event",
    "FighterCopy",
    "FighterRule",
    "Import",
    "ImportedFile",
    "Invitation",
    "LogEntry",
    "Match",
    "Member",
    "Membership",
    "Participant",
    "Player",
    "Receipt",
    "Result",
    "Scorecard",
    "Seat",
    "Series",
    "SeriesStaff",
    "SignUp",
    "StaffReceipt",
    "StaffToken",
    "Stage",
    "TableGame",
    "TablePlayer",
]
