"""An event's matches, played with the engine's dice."""
