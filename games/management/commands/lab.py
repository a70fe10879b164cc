from argparse import ArgumentParser
from typing import Any, cast

from django.utils.translation import gettext as _
from rich.text import Text

from brawlboard.core import figures
from games.bots.simulation import fighter_from
from games.engine import VARIANTS
from games.engine.reading import Json
from games.lab import wording
from games.lab.fairness import BIG, SMALL, Fairness
from games.lab.matchups import Check, Matchups
from games.lab.rates import Rate, in_figures, leaning
from games.lab.roster import HOUSE_SET, gather
from games.lab.study import Study
from games.management.arguments import add_list
from games.management.studies import StudyCommand

HEAT_STYLES = ("", "black on light_sky_blue1", "black on light_salmon1")  # Indexed by `leaning`.


class Command(StudyCommand):
    help = "Measure fighters and variants by simulation."

    def add_arguments(self, parser: ArgumentParser) -> None:
        studies = parser.add_subparsers(dest="study", required=True)
        matchups = studies.add_parser("matchups", help="Play every fighter against every other.")
        check = studies.add_parser("check", help="Play a home-made recipe against a set.")
        check.add_argument("newcomer", metavar="NAME_OR_RECIPE")
        for each in (matchups, check):
            add_list(each, "--set", "NAME", f"Default, with no --fighter: {HOUSE_SET}.")
            add_list(each, "--fighter", "NAME_OR_RECIPE", "Add single fighters.")
            self.add_study_arguments(each)

        variants = studies.add_parser("variants", help="See whether variants favour big dice.")
        add_list(variants, "--variant", "ID", f"Default: {', '.join(VARIANTS)}.")
        add_list(variants, "--big", "NAME_OR_RECIPE", "Two or more.")
        add_list(variants, "--small", "NAME_OR_RECIPE", "Two or more.")
        self.add_study_arguments(variants, of_matches=False)

    def handle(self, *args: Any, **options: Any) -> None:
        study = self._study(options)
        report = self.carry_out(study, options)
        printers = {
            Matchups.kind: self._print_matchups,
            Check.kind: self._print_check,
            Fairness.kind: self._print_variants,
        }
        (self.print_json if options["json"] else printers[study.kind])(report)

    def _study(self, options: dict[str, Any]) -> Study:
        settings = self.settings_in(options)
        if options["study"] == Fairness.kind:
            return Fairness(
                variants=tuple(dict.fromkeys(options["variant"] or VARIANTS)),
                big=gather(fighters=options["big"]) or BIG,
                small=gather(fighters=options["small"]) or SMALL,
                **settings,
            )
        chosen = gather(sets=options["set"], fighters=options["fighter"])
        fighters = chosen or gather(sets=[HOUSE_SET])
        if options["study"] == Matchups.kind:
            return Matchups(fighters=fighters, **settings)
        return Check(newcomer=fighter_from(options["newcomer"]), fighters=fighters, **settings)

    def _print_matchups(self, report: Json) -> None:
        numbered = list(enumerate(report["fighters"], 1))
        self.print_table(
            [
                "",
                _("Fighter"),
                _("Wins against all"),
                *(f"{number:3}" for number, _row in numbered),
            ],
            [
                [str(number), row["name"], in_figures(row), *map(_heat, row["against"])]
                for number, row in numbered
            ],
        )
        self.stdout.write(_("Each figure is the percentage that the row wins against the column."))
        self.stdout.write(wording.duel_method(report))

    def _print_check(self, report: Json) -> None:
        rows = [[each["name"], each["recipe"], in_figures(each)] for each in report["against"]]
        rows.append([_("All of them"), "", in_figures(cast(Rate, report))])
        self.print_table([_("Against"), _("Recipe"), _("It wins")], rows)
        self.stdout.write(wording.check_verdict(report))
        self.stdout.write(wording.duel_method(report))

    def _print_variants(self, report: Json) -> None:
        self.print_table(
            [_("Variant"), _("Big dice win"), _("Alternating"), _("Side by side"), _("Verdict")],
            [
                [
                    row["id"],
                    in_figures(row),
                    *(
                        [figures.percent(each["chance"]) for each in row["seatings"].values()]
                        or ["", ""]
                    ),
                    wording.variant_verdict(row),
                ]
                for row in report["variants"]
            ],
        )
        self.stdout.write(wording.fairness_method(report))


def _heat(cell: Rate | None) -> Text:
    if cell is None:
        return Text("  ·")
    return Text(figures.percent(cell["chance"])[:-1].rjust(3), HEAT_STYLES[leaning(cell)])
