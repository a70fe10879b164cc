"""The commands that show or share a season."""

from argparse import Namespace
from pathlib import Path

from tournaments.display import sharing_commands as sharing
from tournaments.models import Series
from tournaments.series.queries.season import season_file, season_json, top_of_season
from tournaments.shared.commands import Reply, Subcommands
from tournaments.transfer.commands import write_table


def register(commands: Subcommands) -> None:
    parser = commands.add_for_series("standings", standings, "Show the season table, best first.")
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="Write a .csv, .xlsx or .json file."
    )
    sharing.add_publish_arguments(
        commands.add_for_series("publish", sharing.publish, sharing.PUBLISH)
    )
    commands.add_for_series("share", share, sharing.SHARE)
    parser = commands.add_for_series("picture", picture, "Draw the season's podium.")
    parser.add_argument("file", metavar="FILE", type=Path, help="It ends in .png or .svg.")


def standings(series: Series, options: Namespace) -> Reply:
    if options.output:
        return write_table(options.output, lambda kind: season_file(series, kind))
    data = season_json(series)
    return Reply(data=data, table=data["standings"])


def share(series: Series, options: Namespace) -> Reply:
    return sharing.as_message(series, top_of_season(series))


def picture(series: Series, options: Namespace) -> Reply:
    from tournaments.display.pictures import podium  # Slow to import.

    top = top_of_season(series)
    return sharing.write_picture(options.file, top, lambda kind: podium(top, kind))
