from games.models.lab import LabRun
from games.models.played import GameSeat, GameStep, PlayedGame

__all__ = ["GameSeat", "GameStep", "LabRun", "PlayedGame"]
