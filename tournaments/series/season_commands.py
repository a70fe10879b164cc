"""`series standings`."""

from argparse import Namespace
from pathlib import Path

from tournaments.models import Series
from tournaments.series.queries.season import season_file, season_json
from tournaments.shared.commands import Reply, Subcommands
from tournaments.transfer.commands import write_table


def register(commands: Subcommands) -> None:
    parser = commands.add_for_series("standings", standings, "Show the season table, best first.")
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="Write a .csv, .xlsx or .json file."
    )


def standings(series: Series, options: Namespace) -> Reply:
    if options.output:
        return write_table(options.output, lambda kind: season_file(series, kind))
    data = season_json(series)
    return Reply(data=data, table=data["standings"])
