import json
from pathlib import Path

from rehearsal.acts.phones import fresh_bouts
from rehearsal.audit import audit
from rehearsal.ledger import Bout
from rehearsal.props.browser import fill, press, see, submit
from rehearsal.props.desk import open_tab
from rehearsal.props.players import (
    choose,
    choose_and_send,
    confirm_on_phone,
    phone_of,
    report,
    report_and_confirm,
)
from rehearsal.weekend import Weekend


def lose_the_laptop(weekend: Weekend) -> None:
    """The server is killed mid-round, and its backup is restored on another laptop."""
    brawl, cup, server = weekend.brawl, weekend.cup, weekend.server
    for match in cup.api.matches(status="open")[:10]:
        player, opponent = match["badges"]
        report_and_confirm(weekend, cup, Bout(player, opponent, "WLWW"))
    stranded, just_before, *just_after = fresh_bouts(weekend, 7)
    report_and_confirm(weekend, brawl, just_before, key="just-before")
    backup = _download_backup(weekend)
    for bout in just_after:
        report_and_confirm(weekend, brawl, bout)

    with phone_of(weekend, brawl, stranded.player) as phone:
        choose(phone, stranded)
        server.kill()
        choose_and_send(phone, stranded)
        see(phone, "Waiting on this phone")
        on_the_old_disk = json.loads(server.run("event", "standings", brawl.slug, "--json"))
        audit(weekend, brawl, on_the_old_disk["standings"])

        server.take_a_laptop(weekend.folder / "second-laptop")
        server.run("restore", backup)
        server.start()
        see(phone, "It counts once they confirm it.")

    del brawl.ledger.bouts[-len(just_after) :]  # The backup is older than these.
    audit(weekend, brawl)
    confirm_on_phone(weekend, brawl, stranded)
    report(weekend, brawl, just_before, key="just-before")  # A retry, which must add nothing.
    for bout in just_after:
        report_and_confirm(weekend, brawl, bout)
    assert len(brawl.api.matches(status="confirmed")) == len(brawl.ledger.bouts)
    assert not brawl.api.matches(status="pending")
    audit(weekend, brawl)
    audit(weekend, cup)

    open_tab(weekend, cup, "rounds/")
    fill(weekend.desk, **weekend.account)
    submit(weekend.desk, "Sign in")
    see(weekend.desk, "Swiss round 3")
    weekend.look(weekend.desk, "after-the-restore")


def _download_backup(weekend: Weekend) -> Path:
    desk, file = weekend.desk, weekend.folder / "stick.sqlite3"
    desk.goto("/server/")
    weekend.look(desk, "server")
    with desk.expect_download() as download:
        press(desk, "Download a backup")
    download.value.save_as(file)
    return file
