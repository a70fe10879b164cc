from functools import partial

from playwright.sync_api import expect

from rehearsal.audit import audit
from rehearsal.ledger import Bout, Ledger
from rehearsal.props.browser import double_click, fill, follow, see, send_marks, submit
from rehearsal.props.desk import (
    enter_slip,
    import_results,
    open_tab,
    table_row,
    turn_round,
    type_result,
)
from rehearsal.props.players import phone_of, play, report_pairing_on_phones
from rehearsal.reckoning import bracket
from rehearsal.reckoning.common import Standings
from rehearsal.weekend import Weekend

CUT = 16


def play_the_cut(weekend: Weekend) -> None:
    """The top 16 play double elimination, through a late correction and a second final."""
    cup = weekend.cup
    after_swiss = cup.reckon(cup.ledger)
    line_up = _make_the_cut(weekend, after_swiss)
    cup.earlier_stages.append((cup.ledger, after_swiss))
    cup.ledger = Ledger(players=line_up)
    _get_a_match_wrong(weekend)
    exits = bracket.play_through(line_up, partial(_play_round, weekend))
    assert len(cup.ledger.bouts) == 2 * CUT - 1
    cup.reckon = partial(bracket.final_standings, after_swiss, exits=exits)
    audit(weekend, cup)
    open_tab(weekend, cup)
    weekend.look(weekend.desk, "bracket-played")
    weekend.desk.goto(f"/events/{cup.slug}/bracket/")
    weekend.look(weekend.desk, "bracket")


def _make_the_cut(weekend: Weekend, after_swiss: Standings) -> list[int]:
    desk, cup = weekend.desk, weekend.cup
    open_tab(weekend, cup, "rounds/")
    weekend.look(desk, "swiss-played")
    follow(desk, "Add a stage")
    follow(desk, "Double elimination")
    fill(desk, cut=CUT)
    submit(desk, "Add this stage")
    weekend.look(desk, "the-cut")
    is_tied = desk.get_by_role("button", name="Draw lots and confirm").count()
    submit(desk, "Draw lots and confirm" if is_tied else "Confirm the cut")

    opening = cup.api.matches(stage=2, bracket="winners", round=1)
    line_up = [badge for match in opening for badge in match["badges"]]
    ranks = {badge: row["rank"] for badge, row in after_swiss.items() if badge not in cup.dropped}
    best = sorted(filter(None, ranks.values()))
    assert [ranks[badge] for badge in line_up] == [best[seed - 1] for seed in bracket.seeding(CUT)]
    return line_up


def _get_a_match_wrong(weekend: Weekend) -> None:
    """The wrong player goes on and plays again, before the desk finds out."""
    desk, cup = weekend.desk, weekend.cup
    wrong, beside = cup.api.matches(status="open")[:2]
    open_tab(weekend, cup, "rounds/")
    entered = enter_slip(weekend, cup, wrong, "WWW")
    enter_slip(weekend, cup, beside, "WLWW")
    [following] = cup.api.matches(status="open", bracket="winners", round=2)
    voided = enter_slip(weekend, cup, following, "WWW")
    weekend.look(desk, "bracket-desk")

    turn_round(weekend, cup, wrong, "LLL")
    expect(desk.get_by_text("Nothing has been saved yet")).to_be_in_viewport()
    weekend.look(desk, "cascade")
    desk.get_by_label("Go ahead").check()
    submit(desk, "Save")
    cup.ledger.bouts.remove(voided)
    cup.ledger.bouts[0] = Bout(entered.player, entered.opponent, "LLL")


def _tell_of_the_final_four_times(weekend: Weekend, bout: Bout) -> None:
    """No copy of it may settle the second final, which nobody has played yet."""
    desk, cup = weekend.desk, weekend.cup
    with phone_of(weekend, cup, bout.opponent) as phone, desk.context.new_page() as other_tab:
        other_tab.goto(f"/desk/events/{cup.slug}/")
        type_result(other_tab, bout)
        phone.context.set_offline(True)
        send_marks(phone, bout.mirrored.result)
        see(phone, "Waiting on this phone")

        [final] = cup.api.matches(status="open")
        open_tab(weekend, cup, "rounds/")
        table_row(weekend, final).locator("[name=result]").fill(bout.result)
        double_click(desk, "Enter")
        see(desk, f": {bout.result}.")
        submit(other_tab, "Enter")
        with other_tab.expect_navigation():
            other_tab.locator(f"[name=meeting][value^='{final['id']}:']").click()
        phone.context.set_offline(False)
        see(phone, f"Match {final['id']} against")
    cup.ledger.bouts.append(bout)
    assert len(cup.api.matches(status="open")) == 1, "The second final is not open."


def _play_round(weekend: Weekend, name: str, pairs: bracket.Pairs) -> list[int]:
    """The pairs are the reckoning's own, so the server refuses them if its bracket differs."""
    cup = weekend.cup
    if name == "final":  # The losers' champion wins both.
        bouts = [Bout(*pairs[0], "WLLWL")]
        if len(cup.ledger.bouts) == 2 * CUT - 3:
            _tell_of_the_final_four_times(weekend, bouts[0])
        else:
            report_pairing_on_phones(weekend, cup, bouts[0])
    else:
        played = cup.ledger.bouts[:2] if len(pairs) == CUT // 2 else []
        bouts = [Bout(*pair, play(weekend.dice, 3)) for pair in pairs[len(played) :]]
        import_results(weekend, cup, bouts)
        bouts = played + bouts
    return [bout.player if bout.won else bout.opponent for bout in bouts]
