"""Errors and the log speak as the forms do."""

from fractions import Fraction

import pytest
from django import forms

from brawlboard.core.figures import percent
from games.templatetags import lab
from tests.hall import event_of, play
from tests.tournaments.doings import configure
from tournaments.formats.pairing.reasons import in_words
from tournaments.formats.swiss import Unpairable
from tournaments.rounds.services.room import start_clock
from tournaments.shared.pages import refusals_on
from tournaments.standings.workings import format_figure


@pytest.mark.parametrize(
    ("format", "settings", "message"),
    [
        (
            "swiss",
            {"starts_at": "2027-01-02 10:00", "ends_at": "2027-01-02 09:00"},
            "“Play ends” cannot be before “Play starts”.",
        ),
        ("swiss", {"ends_at": "%(noon)s"}, "“Play ends” must be a time such as"),
        ("swiss", {"wins_needed": 5}, "“Rounds to win a match” cannot change once there are"),
        ("round-robin", {"groups": 2}, "“Groups” cannot change once the stage has started."),
        ("tables", {"table_size": 2, "variant": "predator-prey"}, "” must be from 3 to"),
    ],
)
def test_a_form_names_a_setting_by_its_label(db, format, settings, message):
    event = event_of(4, format)
    if "wins_needed" in settings:
        play(event, *(each.name for each in event.matches.first().players), "WW")
    form = forms.Form({})
    with refusals_on(form):
        configure(event, **settings)
    assert message in form.non_field_errors()[0]


def test_a_round_that_cannot_be_paired_names_the_box_or_the_key():
    refusal = Unpairable(4, [1])
    assert "allow_rematches=true" in str(refusal)
    assert "Tick “Allow rematches”" in refusal.on_screen


def test_the_log_gives_labels_and_local_times(event):
    configure(event, timezone="America/Chicago")
    configure(event, ends_at="2027-01-02 18:00", self_join=True, confirmation="trust")
    assert str(event.log.first()) == (
        "Changed “Play ends” to 2027-01-02 18:00; “Let players join from the public page” to yes; "
        "“A player's report counts” to At once"
    )
    configure(event, ends_at="")
    assert str(event.log.first()) == "Changed “Play ends” to blank"


def test_one_of_a_thing_is_singular(db):
    assert in_words("level:1") == "both on 1 point, drawn by lot"
    assert in_words("level:0") == "both on 0 points, drawn by lot"
    event = event_of(2, "swiss")
    start_clock(event=event, minutes=1)
    assert str(event.log.first()) == "Started the clock at 1 minute"


def test_halves_are_rounded_up():
    assert format_figure(Fraction(5325, 10_000)) == "53.3%"
    assert format_figure(Fraction(1, 16)) == "6.3%"
    assert [lab.percent(chance) for chance in (0.125, 0.285, 1.0)] == ["13%", "29%", "100%"]
    assert percent(1e-05, 1) == "0.0%"
