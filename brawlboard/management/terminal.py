"""Tables for the terminal. rich is slow to import, so import this only where one is drawn."""

from rich.console import Console
from rich.table import Table


def drawn(table: Table, *, width: int | None = None) -> str:
    """As text for a command's own `stdout`. The width is the terminal's unless it is given."""
    console = Console(width=width)
    with console.capture() as captured:
        console.print(table)
    return captured.get()
