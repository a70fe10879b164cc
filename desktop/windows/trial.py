"""`make try-windows`: an organizer's day with the zip, under Wine, with no command typed."""

import argparse
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from desktop.windows import LAUNCHER
from desktop.windows.laptop import Laptop
from desktop.windows.wine import new_wine
from rehearsal.props.browser import Devices, fill, follow, press, see, send_marks, submit
from rehearsal.props.server import wait_until

FOLDER = "Zoë's Café (1)"
PLAYERS = ("Åsa", "Bo", "Çelik", "大輔")
PASSWORD, NEW_PASSWORD = "a long night at the tavern", "a short night at the inn"
CTRL_C = "\x03"


class Day:
    def __init__(self, laptop: Laptop, devices: Devices) -> None:
        self.laptop, self.devices, self.desk = laptop, devices, devices.laptop()
        self.folder = laptop.unpack(FOLDER)
        self.stick = laptop.wine.drive / "Clé USB"
        self.backup = self.stick / "downloaded.sqlite3"

    def click_inside_the_zip(self) -> None:
        """A launcher that is opened inside the zip says what to do."""
        window = self.laptop.double_click(self.laptop.unpack("Temp", only=[LAUNCHER]))
        window.see("Extract All")
        window.type("\r")
        window.wait_to_close()

    def start(self) -> None:
        """The launcher opens the browser, where the organizer makes an account."""
        self.window = self.laptop.double_click(self.folder)
        self.desk.goto(self.laptop.page_opened())
        fill(self.desk, username="pat", password1=PASSWORD, password2=PASSWORD)
        self.desk.get_by_label("Add demo events").uncheck()
        submit(self.desk, "Create my account")

    def click_again(self) -> None:
        """A second click finds the server, and opens the desk."""
        window = self.laptop.double_click(self.folder)
        assert self.laptop.page_opened() == f"{self.laptop.url}/desk/"
        assert window.wait_to_close() == 0

    def read_the_guide(self) -> None:
        """The guide came in the zip, with its pictures."""
        self.desk.goto("/guide/")
        see(self.desk, "On the day")
        assert self.desk.evaluate("[...document.images].every(image => image.naturalWidth)")

    def let_phones_join(self) -> None:
        """The Server page lets phones in, and the server starts again for them."""
        self.desk.goto("/server/")
        submit(self.desk, "Let phones join")
        see(self.desk, "Shut phones out")

    def play(self) -> None:
        """Four players join a bracket and report on their phones, and one is crowned."""
        desk = self.desk
        self._create_event("Café Cup")
        phones = {name: self._join(name) for name in PLAYERS}
        desk.goto("/desk/events/cafe-cup/rounds/")
        submit(desk, "Start play")
        for _match in PLAYERS[1:]:
            desk.reload()
            pair = desk.locator(".table-row").first.locator("bdi").all_inner_texts()
            self._report(*(phones[name] for name in sorted(pair, key=PLAYERS.index)))
        for phone in phones.values():  # Or they would go on asking the emptied laptop for cards.
            phone.close()
        desk.goto("/desk/events/cafe-cup/")
        follow(desk, "Finish")
        submit(desk, "Finish and crown the champion")
        self._see_the_champion()

    def ask_the_lab(self) -> None:
        """The bots' own process loads numba, and works out some odds."""
        self.desk.goto("/lab/odds/")
        fill(self.desk, first="Avis", second="Hammer")
        submit(self.desk, "Run it")
        expect(self.desk.locator("#run-progress")).to_have_count(0)
        see(self.desk, "confidence interval")
        assert any(self.folder.glob("python/**/games/bots/fast/**/*.nbi")), "Nothing was compiled."

    def back_up(self) -> None:
        """A backup is downloaded, another is copied to a stick, and Ctrl+C stops the server."""
        self.stick.mkdir()
        self.desk.goto("/server/")
        self.desk.get_by_text("Name a folder").click()
        self.desk.locator("#second-folder-path").fill(self.laptop.wine.windows_path(self.stick))
        submit(self.desk, "Copy backups there")
        wait_until(lambda: any(self.stick.glob("*/*.sqlite3")), "the stick has a backup")
        with self.desk.expect_download() as download:
            press(self.desk, "Download a backup")
        download.value.save_as(self.backup)
        self.window.type(CTRL_C)
        wait_until(lambda: not self.laptop.is_serving(), "the port is free")

    def upgrade(self) -> None:
        """Another copy of the zip finds the event, and its window replaces a lost password."""
        shutil.rmtree(self.folder)
        self.folder = self.laptop.unpack(f"{FOLDER}, newer")
        self.window = self.laptop.double_click(self.folder)
        self.desk = self.devices.laptop()
        self.desk.goto(self.laptop.page_opened())
        self.window.see("Forgotten your password?")
        self.window.type("p\r")
        self.desk.goto(self.laptop.page_opened())
        fill(self.desk, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
        submit(self.desk, "Set the password and sign in")
        self._see_the_champion()

    def restore(self) -> None:
        """The backup replaces what came after it, and the Server page stops the server."""
        self._create_event("Mistake")
        self.desk.goto("/server/")
        follow(self.desk, "Restore a backup")
        self._restore_with("Replace everything")
        expect(self.desk.locator("main")).not_to_contain_text("Mistake")
        self._see_the_champion()
        self.desk.goto("/server/")
        self.desk.get_by_text("Stop Brawlboard", exact=True).click()
        submit(self.desk, "Stop now")
        assert self.window.wait_to_close() == 0

    def start_on_an_empty_laptop(self) -> None:
        """A laptop with no data is offered the backup, and takes it."""
        shutil.rmtree(self.laptop.data)
        self.window = self.laptop.double_click(self.folder)
        self.desk.goto(self.laptop.page_opened())
        follow(self.desk, "Restore a backup instead")
        self._restore_with("Restore")
        self._see_the_champion()

    def _restore_with(self, button: str) -> None:
        """And signs in, with the password that the backup has."""
        self.desk.locator("[name=file]").set_input_files(self.backup)
        submit(self.desk, button)
        fill(self.desk, username="pat", password=PASSWORD)
        submit(self.desk, "Sign in")
        self.desk.goto("/desk/")
        see(self.desk, "Café Cup")

    def _create_event(self, name: str) -> None:
        self.desk.goto("/desk/")
        follow(self.desk, "New event")
        follow(self.desk, "Single elimination")
        fill(self.desk, name=name, wins_needed=2)
        submit(self.desk, "Create the event")

    def _join(self, name: str) -> Page:
        phone = self.devices.phone()
        phone.goto("/events/cafe-cup/join/")
        phone.get_by_label("Your name").fill(name)
        phone.get_by_label("Fighter").fill("Avis")
        submit(phone, "Join")
        return phone

    def _report(self, winner: Page, loser: Page) -> None:
        winner.reload()
        send_marks(winner, "WW")
        see(winner, "It counts once they confirm it.")
        loser.reload()
        press(loser, "Confirm")
        see(loser, "It counts.")

    def _see_the_champion(self) -> None:
        self.desk.goto("/events/cafe-cup/")
        expect(self.desk.locator(".champion")).to_contain_text(PLAYERS[0])


STEPS = (
    *(Day.click_inside_the_zip, Day.start, Day.click_again, Day.let_phones_join, Day.play),
    *(Day.read_the_guide, Day.ask_the_lab, Day.back_up, Day.upgrade, Day.restore),
    Day.start_on_an_empty_laptop,
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="make try-windows", description=__doc__)
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="keep screenshots here")
    album = parser.parse_args().pictures
    with new_wine() as wine, sync_playwright() as playwright:
        laptop = Laptop(wine)
        day = Day(laptop, Devices(playwright, laptop.url, album))
        try:
            for step in STEPS:
                take(step, day)
        except Exception:
            day.devices.look(day.desk, "desk-when-it-failed")
            print(*(window.text for window in laptop.windows), sep="\n-----\n")
            raise


def take(step: Callable[[Day], None], day: Day) -> None:
    started = time.monotonic()
    print(f"{step.__doc__:<88}", end="", flush=True)
    step(day)
    day.devices.look(day.desk, step.__name__)
    assert not day.devices.problems, day.devices.problems
    assert not any("Traceback" in window.text for window in day.laptop.windows)
    print(f"{time.monotonic() - started:4.0f} s")


if __name__ == "__main__":
    main()
