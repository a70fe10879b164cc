import json
from fractions import Fraction

from playwright.sync_api import Page, expect

from rehearsal.audit import audit
from rehearsal.props.api import Row
from rehearsal.props.browser import follow, press, see, submit
from rehearsal.props.desk import create_event, open_tab, sign_up, table_row, upload, write_csv
from rehearsal.props.players import phone_of
from rehearsal.weekend import Weekend

PLAYERS = range(141, 164)
VARIANT = "predator-prey"
WINS_NEEDED = 2
Sitting = list[dict[int, Fraction]]


def fill_the_tables(weekend: Weekend) -> None:
    """Twenty-three play predator-prey at five tables, three times over."""
    desk, hunt = weekend.desk, weekend.hunt
    settings = {"variant": VARIANT, "table_size": 5, "wins_needed": WINS_NEEDED}
    create_event(weekend, weekend.convention, hunt, "tables", **settings)
    sign_up(weekend, hunt, PLAYERS)
    for number in (1, 2, 3):
        open_tab(weekend, hunt, "rounds/")
        submit(desk, f"Pair round {number}")
        submit(desk, "Publish")
        tables = hunt.api.matches(status="open")
        assert sorted(len(table["badges"]) for table in tables) == [4, 4, 5, 5, 5]
        if number == 1:
            weekend.look(desk, "tables-desk")
            _report_on_phones(weekend, tables.pop())
            _enter_at_the_desk(weekend, tables.pop())
        rows = [(table["table"], _as_typed(_play(weekend, table))) for table in tables]
        upload(weekend, hunt, "matches/import/", write_csv(weekend, ("Table", "Result"), rows))
        audit(weekend, hunt)


def _play(weekend: Weekend, table: Row) -> Sitting:
    """Bots stand in for the players, since made-up points would not fit their dice."""
    badges, file = table["badges"], weekend.folder / "table.jsonl"
    weekend.server.run(
        "simulate",
        *(f"--fighter={weekend.attendees[badge].fighter}" for badge in badges),
        *(f"--variant={VARIANT}", f"--wins-needed={WINS_NEEDED}", "--games=1"),
        *(f"--seed={weekend.dice.randrange(10**6)}", f"--record={file}"),
    )
    scores = (each["claim"]["scores"] for each in json.loads(file.read_bytes())["rounds"])
    # Tied rounds are played again, and nobody writes them down.
    sitting = [
        dict(zip(badges, map(Fraction, points), strict=True))
        for points in scores
        if points.count(max(points)) == 1
    ]
    weekend.hunt.ledger.sittings.append(sitting)
    return sitting


def _as_typed(sitting: Sitting) -> str:
    return "; ".join(" ".join(f"{float(each):g}" for each in points.values()) for points in sitting)


def _fill_in_points(page: Page, sitting: Sitting) -> None:
    page.get_by_label("Show the boxes for points").check()
    for number, points in enumerate(sitting, start=1):
        group = page.get_by_role("group", name=f"Round {number}", exact=True)
        if not group.count():
            page.get_by_text("More rounds").click()
        for box, figure in zip(group.get_by_role("textbox").all(), points.values(), strict=True):
            box.fill(f"{float(figure):g}")


def _report_on_phones(weekend: Weekend, table: Row) -> None:
    with phone_of(weekend, weekend.hunt, table["badges"][0]) as phone:
        weekend.look(phone, "table-card")
        follow(phone, "Report the result")
        _fill_in_points(phone, _play(weekend, table))
        weekend.look(phone, "table-report")
        submit(phone, "Send the report")
        see(phone, "Your report is in")
    with phone_of(weekend, weekend.hunt, table["badges"][-1]) as phone:
        weekend.look(phone, "table-confirm")
        with phone.expect_response(lambda response: response.request.method == "POST"):
            press(phone, "Confirm")
        # Let the answer land, so that the page is not closed in mid-navigation.
        expect(phone.get_by_role("button", name="Confirm", exact=True)).to_have_count(0)


def _enter_at_the_desk(weekend: Weekend, table: Row) -> None:
    desk = weekend.desk
    with desk.expect_navigation():
        table_row(weekend, table).get_by_role("link", name="Result").click()
    _fill_in_points(desk, _play(weekend, table))
    submit(desk, "Save")
    see(desk, f"Table {table['table']} goes to")
