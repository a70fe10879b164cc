from rehearsal.audit import audit
from rehearsal.crowd.sessions import play_carelessly
from rehearsal.ledger import Bout
from rehearsal.props.api import Row
from rehearsal.props.browser import fill, follow, see, submit
from rehearsal.props.desk import (
    create_event,
    enter_slip,
    import_results,
    open_tab,
    sign_up,
    turn_round,
)
from rehearsal.props.players import phone_of, play, report_pairing_on_phones
from rehearsal.reckoning.swiss import WINS_NEEDED
from rehearsal.weekend import Weekend

SIGNED_UP = range(101, 165)
NEVER_COME = (160, 161)
OVERSLEEPS, WALKS_IN = 162, 171


def start_the_swiss(weekend: Weekend) -> None:
    """A Swiss starts, with no-shows, latecomers and a result entered backwards."""
    create_event(weekend, weekend.convention, weekend.cup, "swiss", rounds=6, round_minutes=40)
    sign_up(weekend, weekend.cup, SIGNED_UP)
    _check_in(weekend)
    _play_round_with_no_shows(weekend)
    backwards, truth = _play_round_with_latecomers(weekend)
    pair_round(weekend, 3)
    turn_round(weekend, weekend.cup, backwards, truth.result)
    weekend.look(weekend.desk, "corrected")
    bouts = weekend.cup.ledger.bouts
    bouts[bouts.index(truth.backwards)] = truth
    audit(weekend, weekend.cup)


def finish_the_swiss(weekend: Weekend) -> None:
    """The Swiss goes on from the middle of round 3, with the same links, to its end."""
    cup = weekend.cup
    report_pairing_on_phones(weekend, cup, _played(weekend, cup.api.matches(status="open")[0]))
    _import_the_rest(weekend)
    matches = pair_round(weekend, 4)
    play_carelessly(weekend, cup, [_played(weekend, match) for match in matches])
    for number in (5, 6):
        pair_round(weekend, number)
        _import_the_rest(weekend)


def pair_round(weekend: Weekend, number: int) -> list[Row]:
    desk, cup = weekend.desk, weekend.cup
    open_tab(weekend, cup, "rounds/")
    submit(desk, f"Pair round {number}")
    if number == 2:
        weekend.look(desk, "swiss-preview")
    submit(desk, "Publish")
    seated = [badge for match in cup.api.matches(round=number) for badge in match["badges"]]
    assert sorted(seated) == sorted(set(cup.ledger.players) - cup.dropped)
    for bye in cup.api.matches(round=number, status="bye"):
        assert bye["badges"][0] not in cup.ledger.byes, f"A second bye: {bye}"
        cup.ledger.byes += bye["badges"]
    matches = cup.api.matches(status="open")
    assert not any(cup.ledger.have_met(*match["badges"]) for match in matches), "A rematch."
    return matches


def _check_in(weekend: Weekend) -> None:
    desk, cup = weekend.desk, weekend.cup
    open_tab(weekend, cup, "rounds/")
    follow(desk, "Check-in and tables")
    submit(desk, "Open check-in: mark everyone absent")
    cup.ledger.players = [badge for badge in SIGNED_UP if badge not in (*NEVER_COME, OVERSLEEPS)]
    first, *others = cup.ledger.players
    with phone_of(weekend, cup, first) as phone:
        weekend.look(phone, "check-in-card")
        with phone.expect_navigation():
            phone.locator("form[action*=check-in] button").click()
    weekend.server.run("event", "check-in", cup.slug, *(f"#{badge}" for badge in others))
    desk.reload()
    see(desk, "61 here, 3 not yet")
    weekend.look(desk, "check-in")


def _play_round_with_no_shows(weekend: Weekend) -> None:
    desk, cup = weekend.desk, weekend.cup
    matches = pair_round(weekend, 1)
    weekend.look(desk, "swiss-round")
    slips = ("forfeit win", "double forfeit", "WL time", "LLW time")
    no_show, *_ = [enter_slip(weekend, cup, *each) for each in zip(matches, slips, strict=False)]
    report_pairing_on_phones(weekend, cup, _played(weekend, matches[-1]))
    _import_the_rest(weekend)
    open_tab(weekend, cup, f"players/{no_show.opponent}/")
    weekend.look(desk, "no-show")
    submit(desk, "Drop")
    cup.dropped.add(no_show.opponent)


def _play_round_with_latecomers(weekend: Weekend) -> tuple[Row, Bout]:
    """Gives the match that the desk got backwards, and what really happened in it."""
    desk, cup = weekend.desk, weekend.cup
    open_tab(weekend, cup, f"rounds/check-in/?q=%23{OVERSLEEPS}")
    with desk.expect_navigation():
        desk.locator(f"#badge-{OVERSLEEPS}").get_by_role("button", name="Check in").click()
    cup.ledger.players.append(OVERSLEEPS)
    matches = pair_round(weekend, 2)
    truth = _played(weekend, matches[0])
    enter_slip(weekend, cup, matches[0], truth.backwards.result)

    follow(desk, "Players")
    desk.get_by_text("Badge, seed and contact").click()
    fill(desk, name=weekend.attendees[WALKS_IN].name, badge=WALKS_IN)
    submit(desk, "Add")
    cup.ledger.players.append(WALKS_IN)
    follow(desk, "Rounds")
    weekend.look(desk, "latecomer")
    submit(desk, "Seat them now")
    [late] = [match for match in cup.api.matches(status="open") if WALKS_IN in match["badges"]]
    assert set(late["badges"]) == {WALKS_IN, cup.ledger.byes.pop()}
    _import_the_rest(weekend)
    return matches[0], truth


def _import_the_rest(weekend: Weekend) -> None:
    bouts = [_played(weekend, match) for match in weekend.cup.api.matches(status="open")]
    import_results(weekend, weekend.cup, [b.mirrored if b.player % 2 else b for b in bouts])
    audit(weekend, weekend.cup)


def _played(weekend: Weekend, match: Row) -> Bout:
    player, opponent = match["badges"]
    return Bout(player, opponent, play(weekend.dice, WINS_NEEDED))
