import pytest

from brawlboard.core.errors import Refused
from tests.hall import event_of, play
from tournaments.codes import in_groups
from tournaments.events.services import finish_event
from tournaments.paper.sheets import SHEETS
from tournaments.shared.forms import read_ranges

pytestmark = pytest.mark.django_db


def badges_on(response):
    return {p.number: [each.entry.badge for each in p.items] for p in response.context["pages"]}


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("", [1, 2, 3, 4, 5, 6]),
        ("2, 4-5", [2, 4, 5]),
        ("#2 #6", [2, 6]),
        ("5-", [5, 6]),
        ("-2", [1, 2]),
        ("２ – ３", [2, 3]),
        ("4-999999999", [4, 5, 6]),
    ],
)
def test_a_range_is_read_as_a_print_dialog_would(text, numbers):
    assert [number for number in range(1, 7) if number in read_ranges(text)] == numbers


@pytest.mark.parametrize("text", ["abc", "1-2-3", "-", "9-3", "1.5", "9" * 30])
def test_a_bad_range_is_refused_by_name(text):
    with pytest.raises(Refused, match=text):
        read_ranges(text)


def test_after_a_jam_on_page_17_of_30_any_range_is_printed_again(client, desk_of):
    event = event_of(60)
    address = f"{desk_of(event)}/print/scorecards/"
    whole = client.get(address).context["pages"]

    again = client.get(address, {"pages": "17-"})

    assert len(whole) == 30
    assert again.context["pages"] == whole[16:]
    assert "Page 17 of 30" in again.text
    assert "Page 16 of 30" not in again.text


def test_single_badges_are_printed_again_on_as_few_pages_as_they_need(client, desk_of):
    response = client.get(f"{desk_of(event_of(14))}/print/badges/", {"badges": "2, 12-13"})
    assert badges_on(response) == {1: [2, 12, 13]}


def test_a_player_who_left_is_printed_only_when_asked_for(client, desk_of):
    event = event_of(3)
    event.entries.filter(badge=2).update(status="dropped")
    address = f"{desk_of(event)}/print/badges/"
    assert badges_on(client.get(address)) == {1: [1, 3]}
    assert badges_on(client.get(address, {"badges": "2"})) == {1: [2]}


@pytest.mark.parametrize(
    ("sheet", "asked", "refusal"),
    [
        ("badges", {"badges": "77"}, "Nobody in this event has a badge numbered 77."),
        ("badges", {"pages": "5-9"}, "There is no page 5-9. The last is page 1."),
        ("badges", {"pages": "9-5"}, "9-5 runs backwards."),
        ("blank-scorecards", {"copies": "100000"}, "less than or equal to 200"),
        ("pairings", {"round": "4"}, "Round 4 has not been paired yet."),
    ],
)
def test_a_bad_choice_is_refused_and_kept_in_the_form(client, desk_of, sheet, asked, refusal):
    response = client.get(f"{desk_of(event_of(4, 'swiss'))}/print/{sheet}/", asked)
    assert refusal in response.text
    assert f'value="{next(iter(asked.values()))}"' in response.text
    assert "pages" not in response.context


@pytest.mark.parametrize(
    ("public_url", "lan_url", "site", "warning"),
    [
        ("", "", "http://localhost", "No phone can open"),
        ("", "http://192.168.8.20:8000", "http://192.168.8.20:8000", "may not last"),
        ("http://10.0.0.5", "", "http://10.0.0.5", "may not last"),
        ("http://brawl.example", "", "http://brawl.example", None),
    ],
)
def test_the_desk_is_warned_before_printing_an_address_that_will_not_last(
    client, desk_of, settings, public_url, lan_url, site, warning
):
    settings.PUBLIC_URL, settings.LAN_URL = public_url, lan_url
    settings.ALLOWED_HOSTS = ["localhost"]
    desk = desk_of(event_of(1))
    for page in ("", "badges/", "buttons/", "private-slips/", "poster/"):
        response = client.get(f"{desk}/print/{page}", headers={"host": "localhost"})
        shown = [each for each in ("No phone can open", "may not last") if each in response.text]
        assert shown == ([warning] if warning else [])
        assert response.context["site"] == site


def test_only_the_private_slip_carries_a_secret(client, desk_of):
    event = event_of(2, "single-elimination")
    desk, entry = desk_of(event), event.entries.first()
    pages = {kind: client.get(f"{desk}/print/{kind}/") for kind in SHEETS}
    secrets = (entry.token, entry.private_code, in_groups(entry.private_code))

    telling = [kind for kind, page in pages.items() if any(s in page.text for s in secrets)]

    assert telling == ["private-slips"]
    assert "no-store" in pages["private-slips"]["Cache-Control"]


def test_a_scorekeeper_prints_everything_but_private_slips(client, desk_of):
    desk = desk_of(event_of(2), "scorekeeper")
    assert client.get(f"{desk}/print/badges/").status_code == 200
    assert client.get(f"{desk}/print/private-slips/").status_code == 403
    assert "private-slips" not in client.get(f"{desk}/print/").text


def test_a_stranger_prints_nothing(client, desk_of):
    ours, theirs = event_of(1), event_of(1)
    assert client.get(f"/desk/events/{ours.slug}/print/badges/").status_code == 302
    desk_of(theirs)
    assert client.get(f"/desk/events/{ours.slug}/print/badges/").status_code == 403


@pytest.mark.parametrize(
    ("format", "offered"),
    [
        ("free-for-all", {"scorecards"}),
        ("swiss", {"scorecards", "match-slips", "pairings"}),
        ("double-elimination", {"scorecards", "match-slips", "pairings", "brackets"}),
        ("tables", {"pairings"}),
    ],
)
def test_each_format_is_offered_the_sheets_that_suit_it(client, desk_of, format, offered):
    desk = desk_of(event_of(6, format))
    listed = {sheet.id for sheet in client.get(f"{desk}/print/").context["sheets"]}
    assert listed & {"scorecards", "match-slips", "pairings", "brackets"} == offered
    for kind in SHEETS:
        assert client.get(f"{desk}/print/{kind}/").status_code == (200 if kind in listed else 404)


def test_a_match_slip_keeps_its_place_once_it_is_played_and_a_bye_has_none(client, desk_of):
    event = event_of(5, "swiss")
    address = f"{desk_of(event)}/print/match-slips/"
    before = client.get(address).context["pages"][0].items
    play(event, *(corner.label for corner in before[0].corners), "WW")
    after = client.get(address).context["pages"][0].items
    assert [slip.table for slip in before] == [slip.table for slip in after] == [1, 2]


def test_joint_champions_get_a_certificate_each_once_the_event_is_finished(client, desk_of):
    event = event_of(["Ada", "Bo", "Cy"])
    play(event, "Ada", "Cy", "WW")
    play(event, "Bo", "Cy", "WW")
    address = f"{desk_of(event)}/print/certificate/"
    assert "There is no champion until" in client.get(address).text

    finish_event(event=event)

    response = client.get(address)
    assert [page.items[0].label for page in response.context["pages"]] == ["Ada", "Bo"]
    assert response.text.count(">Joint champion<") == 2


def test_the_choice_of_paper_is_remembered(client, desk_of):
    desk = desk_of(event_of(1, timezone="America/Chicago"))
    assert client.get(f"{desk}/print/badges/").context["paper"] == "letter"
    client.get(f"{desk}/print/badges/", {"paper": "a4"})
    assert client.get(f"{desk}/print/poster/").context["paper"] == "a4"


def test_a_name_stays_text_on_every_sheet(client, desk_of):
    desk = desk_of(event_of(["<u>Ada</u>", "Bo"], "single-elimination", name="<u>Cup</u>"))
    pages = [client.get(f"{desk}/print/{kind}/").text for kind in SHEETS]
    assert "&lt;u&gt;Ada" in pages[0]
    assert not any("<u>" in page for page in pages)


def test_the_wifis_password_is_in_no_address(client, desk_of):
    address = f"{desk_of(event_of(2))}/print/poster/"
    assert '<form method="post" class="card" data-print-options>' in client.get(address).text
    wifi = {"paper": "a4", "wifi": "Inn", "wifi_password": "open sesame"}

    poster = client.post(address, wifi, follow=True)

    assert poster.redirect_chain == [(address, 302)]
    assert (poster.context["job"].wifi.password, poster.context["paper"]) == ("open sesame", "a4")
    assert "at least 8" in client.post(address, wifi | {"wifi_password": "short"}).text
