from playwright.sync_api import expect

from rehearsal.acts.phones import fresh_bouts
from rehearsal.audit import audit
from rehearsal.props.browser import follow, see
from rehearsal.props.desk import finish
from rehearsal.props.players import report, report_and_confirm
from rehearsal.weekend import Event, Weekend


def crown_them(weekend: Weekend) -> None:
    """The last matches come in, and each event crowns its champion."""
    too_late, never_confirmed, *last = fresh_bouts(weekend, 10)
    for bout in last:
        report_and_confirm(weekend, weekend.brawl, bout)
    report(weekend, weekend.brawl, never_confirmed)
    for event in weekend.convention.events:
        _crown(weekend, event)
    report(weekend, weekend.brawl, too_late, status=409)
    for event in weekend.convention.events:
        audit(weekend, event)
    weekend.desk.goto("/desk/")
    weekend.look(weekend.desk, "all-finished")


def _crown(weekend: Weekend, event: Event) -> None:
    desk = weekend.desk
    winners = [badge for badge, row in event.reckon(event.ledger).items() if row["rank"] == 1]
    names = [weekend.attendees[badge].name for badge in winners]
    finish(weekend, event)
    weekend.look(desk, f"{event.slug}-finished")
    assert sorted(event.api.standings()["champions"]) == sorted(names)
    if not names:  # Without the parts that play it, nobody has a rank in the free-for-all.
        return

    follow(desk, "Print")
    follow(desk, "Champion's certificate")
    with weekend.devices.phone() as phone:
        phone.goto(f"/events/{event.slug}/")
        weekend.look(phone, f"{event.slug}-champion")
        for text in (*names, event.prize):
            expect(phone.locator(".champion")).to_contain_text(text)
            see(desk, text)
