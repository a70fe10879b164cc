"""Short ways to do what organizers and players do."""

import html
import io
import json
import re
from functools import cache

from django.core.management import call_command

from tournaments.checks.submission import Submission
from tournaments.display.queries.standings import standings_json
from tournaments.events.services import edit_event
from tournaments.files.reading import PLAYERS, RESULTS, read_rows
from tournaments.management.commands.event import Command
from tournaments.players.services.joining import import_players
from tournaments.results.services.claims import report_result
from tournaments.results.services.result_files import import_results
from tournaments.results.services.rulings import enter_result
from tournaments.shared.queries.events import find_event
from tournaments.shared.queries.matches import matches_json


def enter(player, opponent, result="", **more):
    return enter_result(player=player, opponent=opponent, submission=Submission(result, **more))


def report(player, opponent, result="", new_meeting=False, **more):
    submission = Submission(result, **more)
    return report_result(
        player=player, opponent=opponent, submission=submission, new_meeting=new_meeting
    ).match


def configure(event, **settings):
    edit_event(event=event, settings=settings)


def players_file(event, text):
    return import_players(event=event, rows=read_rows(io.BytesIO(text.encode()), PLAYERS))


def results_file(event, text, **options):
    rows = read_rows(io.BytesIO(text.encode()), RESULTS)
    return import_results(event=event, rows=rows, **options)


def standings(event, *keys):
    rows = standings_json(find_event(event.slug))["standings"]
    return [tuple(row[key] for key in keys) for row in rows]


def matches(event, *keys):
    return [tuple(row[key] for key in keys) for row in matches_json(event)["matches"]]


class EventCommand(Command):
    """Builds its parser once, since that takes longer than most subcommands do."""

    def create_parser(self, *arguments):
        return _parser()


@cache
def _parser():
    return Command().create_parser("", "event")


def command(*arguments):
    output = io.StringIO()
    call_command(EventCommand(), *map(str, arguments), stdout=output)
    return json.loads(output.getvalue()) if "--json" in arguments else output.getvalue()


def go_ahead(client, asked):
    """Sends the form of the page that asked."""
    form = asked.text.split("Before you go ahead</h1>")[1].split("</form>")[0]
    fields = {name: html.unescape(v) for name, v in re.findall(r'name="(\w+)" value="(.*?)"', form)}
    return client.post(asked.request["PATH_INFO"], fields, follow=True)
