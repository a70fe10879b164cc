"""Rosters as ticket sites and forms give them, imported again, and undone."""

import io

import pytest
from django.core.management import CommandError, call_command

from brawlboard.core.errors import Conflict
from tests.tournaments.doings import command, configure, enter, report
from tests.tournaments.files.test_reading import xlsx
from tournaments.codes import new_token
from tournaments.models import Member, Player, Series
from tournaments.players.services.roster import anonymize_player, change_fighter
from tournaments.results.services.claims import withdraw_report
from tournaments.series.services.members import merge_members

pytestmark = pytest.mark.usefixtures("fighters")


def roster(event, *fields):
    return list(event.entries.values_list(*fields or ["name"], flat=len(fields) < 2))


@pytest.mark.parametrize(
    "text",
    [
        "Order #,First Name,Last Name,Email,Attendee # / 71,Ada,Quill,ada@example.org,9001",
        "Attendee,Given name,Surname,E-mail / 9001,Ada,Quill,ada@example.org",
        "firstName,lastName,email / Ada,Quill,ada@example.org",
        "#;Attendee first name;Attendee last name;Attendee email / 1;Ada;Quill;ada@example.org",
        "Username,Your name / ada@example.org,Ada Quill",
        "Player / Name,Where can we reach you? / Ada Quill,ada@example.org",
    ],
)
def test_a_ticket_sites_export_gives_names_and_contacts(event, load, text):
    load("players", text)
    assert roster(event, "name", "player__contact") == [("Ada Quill", "ada@example.org")]


def test_a_short_gamer_tag_comes_before_one_with_its_prefix(event, load):
    load("players", "Id,GamerTag,Short GamerTag,Prefix / 4,NW | Quill,Quill,NW")
    assert roster(event) == ["Quill"]


@pytest.mark.parametrize("heading", ["Name", "Attendee", "Participant"])
def test_numbers_are_names_only_if_somebody_says_so(event, load, heading):
    with pytest.raises(CommandError, match=r"numbers .* not taken for names.*--column"):
        load("players", f"{heading},Paid / 9001,yes / 9002,no")
    load("players", f"{heading},Paid / 9001,yes", "--column", f"name={heading}")
    assert roster(event) == ["9001"]


def test_a_forms_questions_are_listed_and_then_chosen(event, load):
    form = "Timestamp,What should we call you?,Which button will you play? / 5/1/27 9:00,Ada,Avis"
    with pytest.raises(CommandError, match=r"call you\?., .Which .*--column"):
        load("players", form)
    for wrong, cause in [("name=Who", 'called "Who"'), ("nom=2", 'no column "nom"'), ("x", "=")]:
        with pytest.raises(CommandError, match=cause):
            load("players", form, "--column", wrong)
    said = load("players", form, "--column", "name=what should we call you")
    assert 'Took "Which button will you play?" for the fighter' in said
    assert roster(event, "name", "fighter_name") == [("Ada", "Avis")]


def test_columns_can_be_numbered_or_ignored(event, load):
    load(
        "players", "Ada,Kith,Inn / Bo,,", "--no-header", "--column", "name=1", "--column", "club=3"
    )
    load("players", "name,seed / Cy,top", "--column", "seed=")
    assert roster(event, "name", "fighter_name", "club") == [
        ("Ada", "Kith", "Inn"),
        ("Bo", "", ""),
        ("Cy", "", ""),
    ]


@pytest.mark.parametrize(
    ("heading", "coming", "not_coming"),
    [
        ("Attendee Status", "Attending", "Not Attending"),
        ("Attendee Status", "Checked In", "Refunded"),
        ("approval_status", "approved", "declined"),
        ("RSVP", "Yes", "No"),
        ("Ticket status,Payment status", "Valid,Partially refunded", "Valid,CANCELLED by buyer"),
    ],
)
def test_those_who_are_not_coming_are_left_out_and_listed(event, load, heading, coming, not_coming):
    text = f"Name,{heading} / Ada,{coming} / Bo,{not_coming}"
    assert "Row 3, Bo: Left out" in load("players", text)
    assert roster(event) == ["Ada"]
    load("players", text, "--keep", "3")
    assert "in already as #2" in load("players", text)


def test_namesakes_are_told_apart_by_their_contacts(event, load):
    text = "name,email / Sam,a@x.org / Sam,b@x.org / Sam,A@X.org / Sam,"
    said = load("players", text)
    assert ("Row 4, Sam: Repeats row 2" in said, "Row 5, Sam: Repeats" in said) == (True, True)
    assert load("players", text, "--json")["added"] == 0
    assert roster(event, "player__contact") == ["a@x.org", "b@x.org"]


def test_a_player_with_no_contact_is_only_one_of_two_namesakes(event, ada, load):
    Player.objects.update(contact="")
    load("players", "name,email / Ada,a@x.org / Ada,b@x.org", "--update")
    assert roster(event, "player__contact") == ["a@x.org", "b@x.org"]


def test_a_difference_is_listed_and_applied_on_request(event, load):
    load("players", "name,fighter,club,seed / Ada,Avis,Inn,1 / Bo,Kith,Inn,2")
    later = "name,fighter,club,seed / Ada,Hammer,Forge,1 / Bo,TBD,, / Cy,Kith,,"
    assert "Row 2, Ada: Fighter: from Avis to Hammer. Club: from Inn" in load("players", later)
    assert roster(event, "fighter_name") == ["Avis", "Kith", "Kith"]
    assert load("players", later, "--update", "--json")["updated"] == 1
    assert roster(event, "fighter_name", "club", "seed")[:2] == [
        ("Hammer", "Forge", 1),
        ("Kith", "Inn", 2),
    ]
    command("import-players", "con", "--undo")
    assert roster(event, "fighter_name", "club") == [("Avis", "Inn"), ("Kith", "Inn"), ("Kith", "")]


def test_of_a_form_sent_twice_the_later_answer_counts(event, load):
    text = "name,fighter / Ada,Avis / Ada,Hammer"
    assert "Repeats row 2. Fighter: from Avis to Hammer" in load("players", text)
    load("players", text, "--update")
    assert "updated" not in load("players", text, "--update", "--json")
    assert roster(event, "fighter_name") == ["Hammer"]


def test_a_name_is_put_right_and_a_family_shares_its_contact(event, load):
    load("players", "name,email / Ada Quil,q@x.org / Cy,c@x.org")
    later = "name,email / Ada Quill,q@x.org / Cy,c@x.org / Bo Quill,q@x.org"
    assert "Name: from Ada Quil to Ada Quill" in load("players", later)
    load("players", later, "--update")
    assert roster(event) == ["Ada Quill", "Cy", "Bo Quill"]


def test_a_misspelt_fighter_is_fixed_once_and_the_undecided_choose_later(event, load):
    text = "name,fighter / Ada,Hamer / Bo,TBD / Cy,? / Di, / Ed,Not sure yet"
    with pytest.raises(CommandError, match=r"Row 2: .*Did you mean Hammer"):
        load("players", text)
    assert "no fighter: 3-6" in load("players", text, "--fix", "2:fighter=Hammer")
    assert load("players", text, "--update", "--json") == {"added": 0, "already": 5}
    ada, bo = event.entries.all()[:2]
    with pytest.raises(Conflict, match="Choose your fighter"):
        report(bo, ada, "WW")
    change_fighter(entry=bo, fighter="Kith", by=bo)
    assert report(bo, ada, "WW").status == "pending"


def test_a_card_with_no_fighter_asks_for_one(event, load, client):
    load("players", "name / Ada")
    assert "Choose your fighter" in client.get(event.entries.get().card_path).text


def test_a_workbooks_escapes_are_dropped_and_its_errors_refused(event, load):
    for error in ("#N/A", "#REF!", "#WERT!"):
        with pytest.raises(CommandError, match=f"Row 3: The name is {error}"):
            load("players", xlsx([["name"], ["Bo"], [error]]))
    load("players", xlsx([["name", "notes"], ["Ada_x000D_", "#N/A"], ["Bo_x000A_Reed"]]))
    assert roster(event) == ["Ada", "Bo Reed"]


def test_an_encoding_that_was_a_guess_is_named(event, load):
    said = load("players", "name\rZoë Müller\rRené Côté".encode("mac-roman"))
    assert 'Read as Mac Roman, in which row 2 has "Zoë Müller"' in said
    assert roster(event) == ["Zoë Müller", "René Côté"]


@pytest.mark.parametrize("what", ["players", "results", "cards"])
@pytest.mark.parametrize(
    "data",
    [b'{"tournament": {"name": "x"', b'[\n{"name": "Ada"}]', b"[]", '["name"]'.encode("utf-16")],
)
def test_json_is_named(event, load, what, data):
    with pytest.raises(CommandError, match="is JSON"):
        load(what, data)


def test_a_preview_gives_each_rows_fate_and_saves_nothing(event, ada, load):
    text = (
        "[2027] Sign-ups / name,fighter,status / Ada,Avis, / Bo,Kth, / Cy,, / Di,,Refunded / Cy,,"
    )
    rows = load("players", text, "--preview", "--json")["rows"]
    assert [row["fate"] for row in rows] == ["already", "wrong", "new", "left_out", "repeat"]
    assert (roster(event), event.log.count()) == (["Ada"], 0)


def test_undoing_frees_the_badges_until_somebody_has_played(event, load):
    load("players", "name,badge / Ada,7")
    load("players", "name,badge / Wrong,8")
    assert "Undone: Players added: 1" in command("import-players", "con", "--undo")
    assert Player.objects.count() == 1
    load("players", "name,badge / Bo,8")
    ada, bo = event.entries.all()
    change_fighter(entry=bo, fighter="Kith", by=bo)
    with pytest.raises(CommandError, match="Bo #8 has used their card"):
        command("import-players", "con", "--undo")
    enter(ada, bo, "WW")
    with pytest.raises(CommandError, match="Bo #8 has taken part"):
        command("import-players", "con", "--undo")


def test_results_and_then_the_roster_before_them_are_undone(event, ada, load):
    load("players", "name,fighter / Bo,Avis / Cy,Kith")
    load("results", "player,opponent,result / Ada,Bo,WW / Bo,Cy,LL")
    with pytest.raises(CommandError, match="Bo #2 has taken part"):
        command("import-players", "con", "--undo")

    command("import-results", "con", "--undo")
    command("import-players", "con", "--undo")

    assert (roster(event), event.matches.count()) == (["Ada"], 0)


def test_a_void_match_that_a_player_spoke_of_holds_the_roster(event, ada, load):
    load("players", "name,fighter / Bo,Avis")
    load("results", "player,opponent,result / Bo,Ada,WW")
    withdraw_report(match=report(ada, event.entries.get(name="Bo"), "WW", True), player=ada)
    command("import-results", "con", "--undo")

    with pytest.raises(CommandError, match="Bo #2 has taken part"):
        command("import-players", "con", "--undo")
    assert event.matches.count() == 2


def test_a_new_fighter_that_has_played_is_not_taken_back(event, ada, bo, load):
    load("players", "name,fighter / Ada,Hammer", "--update")
    enter(ada, bo, "WW")
    with pytest.raises(CommandError, match="played with their new fighter"):
        command("import-players", "con", "--undo")


def test_anonymizing_leaves_no_old_details_to_undo_to(event, ada, load):
    load("players", "name,real name / Ada,Ada Quill", "--update")
    anonymize_player(entry=ada)
    with pytest.raises(CommandError, match="no import to undo"):
        command("import-players", "con", "--undo")


@pytest.fixture
def club(db, tmp_path):
    Series.objects.create(slug="club", name="Club")

    def load(text, *options):
        (file := tmp_path / "members.csv").write_text(text.replace(" / ", "\n"))
        words = [str(file), *options] if text else options
        call_command("series", "import-players", "club", *words, stdout=(out := io.StringIO()))
        return out.getvalue()

    return load


def test_members_are_imported_corrected_and_undone(club):
    club("Badge #,First name,Last name,Email,Status / 4,Ada,Quill,a@x.org, / 5,Bo,Reed,,Refunded")
    later = "badge,name,email / 4,Ada Quill,new@x.org / 6,Cy,"
    assert "Contact: from a@x.org to new@x.org" in club(later, "--update")
    assert list(Member.objects.values_list("contact", flat=True)) == ["new@x.org", ""]
    club("", "--undo")
    assert list(Member.objects.values_list("name", "contact")) == [("Ada Quill", "a@x.org")]


def test_undoing_in_a_series_takes_its_new_members_and_restores_the_waiting(club, load):
    club("name / Ada")
    command("create", "con", "--format", "swiss", "--series", "club")
    member = Member.objects.get()
    event = member.series.events.get()
    configure(event, approve_sign_ups=True)
    event.sign_ups.create(member=member, name="Ada", token=new_token())
    load("players", "name / Ada / Bo")
    with pytest.raises(CommandError, match="Ada #1 has entered an event"):
        club("", "--undo")
    command("import-players", "con", "--undo")
    assert (roster(event), Member.objects.get(), event.sign_ups.get().name) == ([], member, "Ada")


def test_an_events_import_neither_shows_nor_copies_what_only_its_series_knows(club, load):
    club("name,full name,email / Ada,Ada Quill,a@x.org")
    command("create", "con", "--format", "swiss", "--series", "club")
    load("players", "name / Ada")
    event, private = Member.objects.get().series.events.get(), ("full_name", "contact")

    def known():
        return [model.objects.values_list(*private).get() for model in (Player, Member)]

    said = load("players", "badge,name,full name,email / 1,Ada,A. N. Other,b@x.org", "--update")
    assert "Quill" not in said
    assert "a@x.org" not in said
    assert known() == [("A. N. Other", "b@x.org")] * 2
    command("import-players", "con", "--undo")
    assert known() == [("", ""), ("Ada Quill", "a@x.org")]
    load("players", "name,seed / Ada,3", "--update")
    assert (roster(event, "seed"), known()) == ([3], [("", ""), ("Ada Quill", "a@x.org")])


def test_undoing_puts_back_on_the_list_somebody_who_has_been_merged_since(club, load):
    club("name / Ada / Ada Quill")
    command("create", "con", "--format", "swiss", "--series", "club")
    other, keep = Member.objects.order_by("badge")
    event = keep.series.events.get()
    configure(event, approve_sign_ups=True)
    event.sign_ups.create(member=other, name="Ada", token=new_token())
    load("players", "name / Ada")
    merge_members(keep=keep, other=other)
    command("import-players", "con", "--undo")
    assert list(event.sign_ups.values_list("member", "name")) == [(keep.pk, "Ada Quill")]
