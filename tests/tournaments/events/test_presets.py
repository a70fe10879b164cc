"""What a preset promises is what its event takes, when that is created and played out."""

import re
from datetime import timedelta

import pytest

from tests.factories import FighterFactory, OrganizerFactory
from tests.sweeps import slow
from tests.tournaments.conftest import Desk
from tournaments.formats import FORMATS
from tournaments.formats.forecast import sitting_minutes
from tournaments.formats.presets import FEWEST_PLAYERS, MOST_PLAYERS, PRESETS
from tournaments.models import Event
from tournaments.shared.queries.stages import Step, progress_of

PAIRED = [key for key in PRESETS if key != "free-for-all"]


@pytest.fixture
def organizer(client, db):
    client.force_login(OrganizerFactory(), "django.contrib.auth.backends.ModelBackend")
    return client


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def create(client, preset, players=16, hours=3, **changed):
    """Sends the form as a browser would, with nothing touched."""
    address = f"/desk/new/?preset={preset}&players={players}&hours={hours}"
    data = {}
    for field in client.get(address).context["form"]:
        value = field.value()
        if field.name == "tiebreaks":
            data |= {f"tiebreaks_{n}": key for n, key in enumerate(value.split(","))}
        elif value is not None and value is not False:
            data[field.name] = value
    return client.post(address, data | changed)


def play_out(desk):
    """The matches and the minutes, when all who are free play at once and go the distance."""
    matches, minutes = 0, 0
    while (out := desk.matches("open")) or progress_of(desk.event).step is not Step.NOTHING:
        if not out:
            desk.run("pair", "--by-lot")
            continue
        stage = desk.event.stage
        if not stage.rules.advances_winners:
            out = [match for match in out if match["round"] == min(m["round"] for m in out)]
        stored = {each.number: each for each in stage.matches.all()}
        lengths = {match["id"]: stage.length_of(stored[match["id"]]) for match in out}
        minutes += max(sitting_minutes(lengths[m["id"]], len(m["players"])) for m in out)
        matches += len(out)
        if stage.rules.multiplayer:
            for match in out:
                desk.run("correct", match["id"], ", ".join(match["players"][:1] * 2))
            continue
        fighters = [f"F{out[0]['round']}"] * 2 if stage.rules.picks_fighters else []
        rows = [",".join([*m["players"], "L" * lengths[m["id"]], *fighters]) for m in out]
        sheet = desk.folder / "results.csv"
        header = "player,opponent,result,player_fighter,opponent_fighter"
        sheet.write_text("\n".join([header, *rows]), encoding="utf-8")
        desk.run("import-results", sheet, "--again")  # A second lap looks like the first, edited.
    return matches, minutes


def assert_as_promised(client, tmp_path, preset, players, hours):
    create(client, preset, players, hours, slug=(slug := f"cup{players}"))
    desk = Desk(tmp_path, slug)
    desk.add(*(f"P{n}" for n in range(players)))
    forecast = PRESETS[preset].offer(players, hours).forecast
    assert forecast.fewest == forecast.most
    assert play_out(desk) == (forecast.most, forecast.minutes)


@pytest.fixture
def fighters(new_desk):
    for number in range(1, 12):
        FighterFactory(name=f"F{number}")


def test_an_event_takes_the_matches_and_time_that_its_preset_said(organizer, fighters, tmp_path):
    assert_as_promised(organizer, tmp_path, "groups-bracket", 7, 1.5)


@slow
@pytest.mark.parametrize("preset", PAIRED)
def test_so_does_each_preset_at_other_sizes(organizer, fighters, tmp_path, preset):
    for players, hours in [(3, 4), (7, 1), (10, 2), (17, 2.25)]:
        assert_as_promised(organizer, tmp_path, preset, players, hours)


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("double-elimination", {"final_wins_needed": 4, "finals_top": 3}),
        ("single-elimination", {"third_place": True}),
    ],
)
def test_a_bracket_forecasts_its_longest_course(new_desk, kind, settings):
    desk = new_desk(kind, "ABCDEF", **settings)
    forecast = FORMATS[kind].forecast(6, desk.event.stage.settings, 0)
    assert play_out(desk) == (forecast.most, forecast.minutes)
    assert (forecast.fewest, forecast.most) == ((10, 11) if "double" in kind else (6, 6))


def test_a_free_for_all_is_bounded_by_its_meetings_or_by_its_day():
    few, many = (PRESETS["free-for-all"].offer(players, 3) for players in (4, 300))
    assert (few.matches, few.length) == ("Up to 18 matches", "24 h")
    assert many.forecast.most == 150 * (24 * 60 // 14)


@pytest.mark.parametrize("preset", PAIRED)
def test_more_hours_never_give_less_and_a_plan_that_overruns_says_so(preset):
    for players in (FEWEST_PLAYERS, 5, 12, 65, MOST_PLAYERS):
        offers = {hours: PRESETS[preset].offer(players, hours) for hours in (0.5, 2, 3, 9)}
        lengths = [offer.forecast.minutes for offer in offers.values()]
        assert lengths == sorted(lengths)
        assert [o.fits for o in offers.values()] == [
            length <= 60 * hours for length, hours in zip(lengths, offers, strict=True)
        ]


def test_the_page_works_each_preset_out_for_the_numbers_given(organizer):
    page = words(organizer.get("/desk/new/?players=20&hours=2"))
    assert "8 Swiss rounds, best of three. 80 matches, about 2 h Choose" in page
    assert "top 8. Best of three, and a final of five. 57 matches, about 2 h Choose" in page
    assert "Longer than you have" in words(organizer.get("/desk/new/?players=20&hours=1"))


@pytest.mark.parametrize("query", ["players=2", "players=x", "hours=nan", "players=99999"])
def test_numbers_that_cannot_be_used_are_asked_for_again(organizer, query):
    page = organizer.get(f"/desk/new/?preset=club-night&{query}")
    assert 'role="alert"' in page.text
    assert "Create the event" not in page.text
    assert "?format=swiss" in page.text


def test_a_preset_has_the_create_forms_own_defaults(organizer):
    create(organizer, "swiss-6", slug="six")
    create(organizer, "swiss-top-cut", slug="cut", first_table=20)
    create(organizer, "free-for-all", slug="day")
    six, cut, day = (Event.objects.get(slug=slug) for slug in ("six", "cut", "day"))
    assert (six.stage.settings["require_picks"], six.stage.settings["rate_floor"]) == (True, "1/3")
    assert cut.stage.settings["rate_floor"] == "1/3"
    stages = [(each.format, each.cut, each.settings["first_table"]) for each in cut.stages.all()]
    assert stages == [("swiss", None, 20), ("single-elimination", 4, 20)]
    assert (day.ends_at - day.starts_at, day.self_join) == (timedelta(hours=24), True)


@slow
def test_a_second_event_on_one_day_gets_its_own_address_and_a_wrong_setting_unfolds(organizer):
    for _each in range(2):
        assert create(organizer, "club-night").status_code == 302
    taken = Event.objects.first().slug
    page = create(organizer, "club-night", slug=taken)
    assert re.search(r"<details open>\s*<summary>Change the settings", page.text)
    assert Event.objects.count() == 2
