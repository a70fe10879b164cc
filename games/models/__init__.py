from games.models.played import GameSeat, GameStep, PlayedGame

__all__ = ["GameSeat", "GameStep", "PlayedGame"]
