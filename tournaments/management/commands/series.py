from tournaments.management.commands import event
from tournaments.series import commands as series
from tournaments.series import season_commands


class Command(event.Command):
    help = "Create and run a series: a convention's events, or a club's season."
    groups = [series, season_commands]
