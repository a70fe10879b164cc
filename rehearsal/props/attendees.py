"""Who comes, and the files that the ticket site and registration kept of them."""

import csv
from dataclasses import dataclass
from itertools import cycle, product
from pathlib import Path

from openpyxl import Workbook

FULL_HALL, SMALL_HALL = 300, 72
FIRST_BADGE = 101
NAMESAKES = (101, 102)
FIGHTERS = [
    "Ember the Dragon",
    "Sudsy the Mug Monster",
    "Griselda the Cursed Tavern Wench",
    "Binkey and Mittens",
    "The D20 of the Abyssal Flame",
    "The Magic Barstool of Returning",
    "Avis",
    "Kith",
    "Hammer",
    "Niles",
]
AWKWARD_NAMES = [
    "Sam Lee",
    "Sam Lee",
    "山田太郎",
    "محمد عبد الرحمن",
    "अनुराधा श्रीवास्तव",
    "Дарья Кузнецова",
    "김민준",
    "נועה כהן",
    "Nguyễn Thị Ánh",
    "Σοφία Παππά",
    "Zoë 🎲",
    "Seán O'Brien, Jr.",
    'Bob "<b>Tables</b>" & Co',
    "Maximiliana Wolfeschlegelsteinhausen-Bergerdorff",
]
GIVEN = "Ada Björn Chidi Dana Émile Farah Gus Hana Iñigo Jo Kofi Łucja Mei Nils Oona Priya Raúl"
FAMILY = "Abe Brandt Costa Diaz Eze Frost Gill Holm Ito Juhl Kaya Lund Moss Nagy Ortiz Park Quinn"


@dataclass(frozen=True)
class Attendee:
    badge: int
    name: str
    fighter: str


def everyone(count: int) -> dict[int, Attendee]:
    names = AWKWARD_NAMES + [" ".join(each) for each in product(GIVEN.split(), FAMILY.split())]
    badges = range(FIRST_BADGE, FIRST_BADGE + count)
    return {each[0]: Attendee(*each) for each in zip(badges, names, cycle(FIGHTERS))}


def write_ticket_export(attendees: dict[int, Attendee], file: Path) -> None:
    """A row for each ticket, with some refunded and some bought twice."""
    with file.open("w", encoding="utf-8", newline="") as stream:
        rows = csv.writer(stream)
        order = ["Order #", "First Name", "Last Name", "Email", "Ticket Type", "Attendee Status"]
        rows.writerow([*order, "Total Paid", "Badge Name", "Badge Number"])
        for badge, attendee in attendees.items():
            buyer = [7_300_000 + badge, "Legal", f"Surname{badge}", f"guest{badge}@example.org"]
            for ticket in ["Weekend", "Banquet"][: 1 if badge % 40 else 2]:
                rows.writerow([*buyer, ticket, "Attending", "45.00", attendee.name, badge])
            if badge % 30 == 0:
                absent = [7_400_000 + badge, "Stayed", f"Home{badge}", f"home{badge}@example.org"]
                rows.writerow([*absent, "Weekend", "Not Attending", "0.00", f"Gone {badge}", ""])


def write_spreadsheet(attendees: dict[int, Attendee], file: Path) -> None:
    """Title rows, odd headings, stray spaces, gaps, numbers as text, and a line of totals."""
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.append(["Tavern Con: registrations (FINAL, v3)"])
    sheet.append(["Do not sort!", None, "Ask Pat before changing anything"])
    sheet.append([])
    sheet.append([None, "Badge #", "  Player  NAME ", "T-shirt", "FIGHTER:", "E-mail"])
    for badge, attendee in attendees.items():
        sheet.append(
            [
                None,
                str(badge) if badge % 3 else badge,
                attendee.name if badge % 7 else f" {attendee.name}\N{NO-BREAK SPACE}",
                "SML"[badge % 3],
                attendee.fighter if badge % 4 else attendee.fighter.upper(),
                f"guest{badge}@example.org",
            ]
        )
        if badge % 50 == 0:
            sheet.append([])
    sheet.append([None, "Total", len(attendees)])
    workbook.save(file)
