import csv

from playwright.sync_api import expect

from tests.factories import EventFactory, FighterFactory, MembershipFactory
from tests.sweeps import slow

MISSPELT = {7: "Hamer", 40: "Avsi", 93: "Kithh"}


def write_form_export(path):
    """A hundred answers: one sent twice, two who cancelled and some who have not decided."""
    with path.open("w", encoding="cp1252", newline="") as file:
        rows = csv.writer(file, delimiter=";")
        rows.writerows([["Spring Brawl (Responses)"], []])
        questions = ["What should we call you?", "Which button will you play?", "Anything else?"]
        rows.writerow(["Timestamp", "Email Address", *questions, "Status"])
        for n in [*range(99), 12]:
            fighter = MISSPELT.get(n) or ["Avis", "hammer ", "KITH", "Avis", "TBD"][n % 5]
            status = "Cancelled" if n in (20, 21) else ""
            name, note = f" Zoë  Müller {n}", "Vegan;\nno nuts" if n % 9 else ""
            rows.writerow([f"4/{n % 28 + 1}/2027 9:00", f"p{n}@x.org", name, fighter, note, status])


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


@slow
def test_a_messy_form_export_gets_in_unedited(laptop, sign_in, assert_accessible, tmp_path):
    event = EventFactory(slug="con")
    for name in ("Avis", "Hammer", "Kith"):
        FighterFactory(name=name)
    write_form_export(file := tmp_path / "responses.csv")
    sign_in(laptop, MembershipFactory(event=event).user)

    laptop.goto("/desk/events/con/players/import/")
    laptop.get_by_label("File", exact=True).set_input_files(file)
    press(laptop, "Preview")
    expect(laptop.get_by_label("Name", exact=True)).to_have_value("What should we call you?")
    expect(laptop.get_by_text("3 rows are wrong")).to_be_visible()
    assert_accessible(laptop)
    press(laptop, "Use Hammer")
    with laptop.expect_navigation():
        laptop.get_by_label("Fighter in row 44").fill("Avis")
        laptop.keyboard.press("Enter")
    expect(laptop.get_by_text("1 row is wrong")).to_be_visible()
    laptop.get_by_label("Fighter in row 97").fill("Kith")
    press(laptop, "Import those ticked")

    expect(laptop.get_by_text("Players added: 97.")).to_be_visible()
    fighters = dict(event.entries.values_list("name", "fighter_name"))
    assert [fighters[f"Zoë Müller {n}"] for n in (*MISSPELT, 4)] == ["Hammer", "Avis", "Kith", ""]

    laptop.goto("/desk/events/con/players/import/")
    assert_accessible(laptop)
    press(laptop, "Undo it")
    assert not event.entries.exists()
