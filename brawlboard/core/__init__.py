"""The ground that every app stands on. Nothing here imports an app."""
