from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from games.bots.simulation import fighter_from
from games.lab.odds import Odds
from games.lab.rates import in_figures
from games.lab.wording import duel_method, good_sizes
from games.management.studies import StudyCommand


class Command(StudyCommand):
    help = "Estimate one fighter's chance of beating another, and find good swing sizes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("fighters", nargs=2, metavar="NAME_OR_RECIPE")
        self.add_study_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        first, second = map(fighter_from, options["fighters"])
        study = Odds(first=first, second=second, **self.settings_in(options))
        report = self.carry_out(study, options)
        if options["json"]:
            self.print_json(report)
            return
        self.print_table(
            [_("Fighter"), _("Recipe"), _("Wins the match"), _("Good sizes")],
            [
                [each["name"], each["recipe"], in_figures(each), good_sizes(each)]
                for each in report["fighters"]
            ],
        )
        self.stdout.write(duel_method(report))
