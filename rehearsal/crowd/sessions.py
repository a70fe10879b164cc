"""A session of matches that are all told of at once, and the desk's tidying up afterwards."""

from itertools import count
from random import Random

from rehearsal.audit import AuditFailed, audit
from rehearsal.crowd.story import Hall, Story, take_turns
from rehearsal.ledger import Bout
from rehearsal.props.browser import see, submit
from rehearsal.props.desk import open_tab
from rehearsal.props.tabs import Tab
from rehearsal.weekend import Event, Weekend

STEPS_BETWEEN_CONFIRMING = 60


def play_carelessly(weekend: Weekend, event: Event, bouts: list[Bout]) -> None:
    """Nobody is in two of these. The ledger gets each once, before the server hears a word."""
    cookies = {each["name"]: each["value"] for each in weekend.desk.context.cookies()}
    url = weekend.server.url
    hall = Hall(weekend, event, desk=Tab.blank(url, **cookies), kiosk=Tab.blank(url))
    matches = event.api.matches()
    highest = max((match["id"] for match in matches), default=0)
    paired = {frozenset(each["badges"]): each["id"] for each in matches if each["status"] == "open"}
    stories = [
        Story(hall, bout, Random(weekend.dice.random()), paired.get(bout.pair, highest + 1) - 1)
        for bout in bouts
    ]
    event.ledger.bouts += bouts
    weekend.slips["matches"] += len(bouts)

    everyone = take_turns(weekend.dice, [story.tell() for story in stories])
    for step, _ in zip(count(1), everyone):
        if step % STEPS_BETWEEN_CONFIRMING == 0:
            for form in hall.desk_page().forms("Confirm all"):
                form.press("Confirm all", clicks=2)
                for story in stories:
                    story.diary.append("Confirm all")
    _tidy_up(hall, stories)
    try:
        audit(weekend, event)
    except AuditFailed as failure:
        for story in stories:
            if any(f"#{badge} has rounds" in str(failure) for badge in story.bout.pair):
                failure.add_note("\n  ".join([str(story.bout), *story.diary]))
        raise


def _tidy_up(hall: Hall, stories: list[Story]) -> None:
    """The desk asks those in a dispute what happened, and confirms the rest unread."""
    weekend, event, desk = hall.weekend, hall.event, hall.weekend.desk
    open_tab(weekend, event)
    weekend.look(desk, f"{event.slug}-to-tidy")
    for button in ("Settle them all as counts", "Confirm all"):
        if desk.get_by_role("button", name=button, exact=True).count():
            submit(desk, button)
            see(desk, "Disputes settled" if "counts" in button else "Reports confirmed")
    truths = {story.bout.pair: story.bout for story in stories}
    for match in event.api.matches(status="disputed"):
        truth = truths[frozenset(match["badges"])].seen_by(match["badges"][0])
        hall.desk_page(f"matches/{match['id']}/").form("Save").press("Save", result=truth.result)
        weekend.slips["disputes about who won"] += 1
    assert not event.api.matches(status="pending"), "Confirm all left a report waiting."
