from datetime import datetime, timedelta

from playwright.sync_api import expect

from rehearsal.acts.phones import fresh_bouts
from rehearsal.audit import audit
from rehearsal.ledger import Bout
from rehearsal.props.browser import fill, see, submit
from rehearsal.props.clocks import HOUR
from rehearsal.props.desk import open_tab, type_result, upload, write_csv
from rehearsal.weekend import Weekend

MINUTE = timedelta(minutes=1)


def hand_in_cards(weekend: Weekend) -> None:
    """Paper cards from both sides of the clock change are typed, imported and reconciled."""
    _type_two_cards(weekend)
    _import_the_night(weekend)
    _try_the_edges_of_the_hours(weekend)
    audit(weekend, weekend.brawl)


def _type_two_cards(weekend: Weekend) -> None:
    """The same result twice, which is two meetings, and a third that the cards disagree about."""
    desk, one, other = weekend.desk, 119, 120
    open_tab(weekend, weekend.brawl, "cards/")
    for owner, opponent, results in ((one, other, "wlw wlw ww"), (other, one, "lwl lwl wll")):
        expect(desk.get_by_label("Whose card is it?")).to_be_focused()
        with desk.expect_navigation():
            desk.keyboard.type(f"{owner}\n")
        expect(desk.get_by_label("Next line")).to_be_focused()
        desk.keyboard.type("".join(f"{opponent}{result}\n" for result in results.split()))
        expect(desk.locator("#lines li")).to_have_count(3)
        weekend.look(desk, "typing-a-card")
        with desk.expect_navigation():
            desk.keyboard.press("Enter")
    open_tab(weekend, weekend.brawl)
    submit(desk, "Settle as LWW")
    weekend.brawl.ledger.bouts += [Bout(one, other, result) for result in ("WLW", "WLW", "LWW")]


def _import_the_night(weekend: Weekend) -> None:
    """Most matches are on two cards. Some are on one, and some were reported by phone too."""
    brawl, clocks = weekend.brawl, weekend.clocks
    on_phones_too = brawl.ledger.bouts[-33:-3]
    count = weekend.scaled(400)
    played = {
        bout: clocks.opening + 21 * HOUR * index // count // MINUTE * MINUTE
        for index, bout in enumerate(fresh_bouts(weekend, count))
    }
    on_one_card = list(played)[:: count // 5]
    lines = [(bout, clocks.on_the_wall(time)) for bout, time in played.items()]
    lines += [(bout.mirrored, time) for bout, time in lines if bout not in on_one_card]
    lines += [(side, "") for bout in on_phones_too for side in (bout, bout.mirrored)]
    rows = [(f"#{bout.player}", f"#{bout.opponent}", bout.result, time) for bout, time in lines]
    file = write_csv(weekend, ("Player", "Opponent", "Result", "Time"), sorted(rows))
    upload(weekend, brawl, "cards/", file)
    weekend.look(weekend.desk, "cards-imported")

    brawl.ledger.bouts += [bout for bout in played if bout not in on_one_card]
    audit(weekend, brawl)
    open_tab(weekend, brawl)
    see(weekend.desk, f"{len(on_one_card)} reports are waiting")
    weekend.look(weekend.desk, "waiting-reports")
    submit(weekend.desk, "Confirm all")
    brawl.ledger.bouts += on_one_card
    _check_times(weekend, played)


def _check_times(weekend: Weekend, played: dict[Bout, datetime]) -> None:
    """A clock time in the repeated hour is taken as its first occurrence."""
    change = weekend.clocks.change
    recorded = {frozenset(row["badges"]): row["time"] for row in weekend.brawl.api.matches()}
    for bout, time in played.items():
        expected = time - HOUR if change <= time < change + HOUR else time
        found = recorded[frozenset((bout.player, bout.opponent))]
        assert datetime.fromisoformat(found) == expected, f"{bout} at {time} is dated {found}"


def _try_the_edges_of_the_hours(weekend: Weekend) -> None:
    """The clocks show 23 hours from start to end, and 24 pass."""
    desk, clocks = weekend.desk, weekend.clocks
    [bout] = fresh_bouts(weekend, 1)
    open_tab(weekend, weekend.brawl)
    type_result(desk, bout)
    desk.get_by_text("Scores, time or game record").click()
    for time, answer in (
        (clocks.opening - MINUTE, "play starts at"),
        (clocks.closing + MINUTE, "play ended at"),
        (clocks.opening, f": {bout.result}."),
    ):
        fill(desk, time=clocks.on_the_wall(time))
        submit(desk, "Enter")
        see(desk, answer)
    weekend.brawl.ledger.bouts.append(bout)
