"""A report's findings in words, for commands and pages alike."""

from brawlboard.core.i18n import gettext as _
from games.bots.fast import has_numba
from games.bots.registry import find_bot
from games.engine.reading import Json


def speed_advice() -> str:
    if has_numba():
        return ""
    return _(
        "This may take many minutes, because numba is not installed. Installing it with "
        "“make setup”, or as the “fast” extra, makes most duels about a hundred times quicker. "
        "The launcher and “make run” fetch it by themselves, if they start with the internet."
    )


def duel_method(report: Json) -> str:
    message = _(
        "Matches for each pair: %(matches)d, first to %(wins_needed)d, with the %(player)s bot "
        "playing both sides. Ranges are 95%% confidence intervals."
    )
    return message % {**report, "player": find_bot(report["player"]).title}


def fairness_method(report: Json) -> str:
    message = _(
        "Rounds for each variant: %(rounds)d, with the %(player)s bot in every seat and swing dice "
        "at %(swing)d. Two big fighters (of %(big)s) meet two small ones (of %(small)s) in random "
        "seats, or one of each in a duel. From 45 to 55%% counts as fair. Ranges are 95%% "
        "confidence intervals."
    )
    teams = {key: ", ".join(each["name"] for each in report[key]) for key in ("big", "small")}
    return message % {**report, **teams, "player": find_bot(report["player"]).title}


def variant_verdict(row: Json) -> str:
    verdicts = {"fair": _("Fair"), "big": _("Favours big dice"), "small": _("Favours small dice")}
    verdict = verdicts[row["verdict"]]
    return verdict if row["settled"] else _("%(verdict)s (borderline)") % {"verdict": verdict}


def check_verdict(report: Json) -> str:
    verdict = {
        "fair": _("It is a fair match for this company, winning from 45 to 55%."),
        "strong": _("It is too strong for this company, winning over 55%."),
        "weak": _("It is too weak for this company, winning under 45%."),
    }[report["verdict"]]
    doubt = _("That is borderline: play more matches to be sure.")
    return verdict if report["settled"] else f"{verdict} {doubt}"


def good_sizes(fighter: Json) -> str:
    """The good sizes of a fighter in a report of odds, best first."""
    ranked = sorted(fighter["sizes"], key=lambda size: -size["chance"])
    return ", ".join(size["label"] for size in ranked if size["good"])
