"""What stands between a double-click and `serve`: the Windows zip, and a clone's set-up."""
