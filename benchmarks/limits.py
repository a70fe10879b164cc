"""Goes past each limit, and up to some, through a real server whose memory is capped.

python -m benchmarks.limits
"""

import html
import re
import resource
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import requests

from benchmarks.events import API_PATH, SLUG, Player, answering, create_event, scratch_installation
from benchmarks.verdicts import Verdicts
from brawlboard.core import limits
from brawlboard.core.limits import MEGABYTE
from tests import oversized
from tests.brawlboard.installations import new_visitor

MEMORY_CAP = 600 * MEGABYTE  # Of each process's data, which counts its threads' unused stacks.
SECONDS_ALLOWED = 5
PASSWORD = "a-long-tavern-tale"
DESK = f"/desk/events/{SLUG}"
ROSTER, RESULTS, ART = f"{DESK}/players/import/", f"{DESK}/matches/import/", f"{DESK}/print/art/"


@dataclass(frozen=True)
class Trial:
    name: str
    path: str
    content: Callable[[], bytes]
    expected: str


def roster_of(count: int) -> bytes:
    return b"name,fighter\n" + b"".join(b"P%d,Avis\n" % number for number in range(count))


TRIALS = [
    Trial("a 21 MB file", ROSTER, lambda: b"a" * 21 * MEGABYTE, "limit of 20 MB"),
    Trial("a 101 MB event", "/desk/restore/", lambda: b" " * 101 * MEGABYTE, "limit of 100 MB"),
    Trial("an event of brackets", "/desk/restore/", lambda: b'{"a":' + b"[" * 10**7, "too deep"),
    Trial(
        "200,001 rows",
        RESULTS,
        lambda: b"player,opponent,result\n" + b"a,b,WW\n" * 200_001,
        "too many rows",
    ),
    Trial("9 million rows", ROSTER, lambda: b"name\n" + b"a\n" * 9_000_000, "too many rows"),
    Trial("a row of 10 million cells", ROSTER, lambda: b"a," * 10_000_000, "too wide"),
    Trial("19 MB that is not UTF-8", ROSTER, lambda: b"\xe9" * 19 * MEGABYTE, "cannot be decoded"),
    Trial("a million blank rows", ROSTER, lambda: roster_of(1) + b",\n" * 10**6, "P0"),
    Trial("20,001 players", ROSTER, lambda: roster_of(limits.MAX_PLAYERS + 1), "at most 20000"),
    Trial("xlsx of 230 MB unzipped", ROSTER, lambda: oversized.with_rows(9_000_000), "unpacks to"),
    Trial(
        "xlsx of 7 million rows", ROSTER, lambda: oversized.with_rows(7_000_000), "too many rows"
    ),
    Trial("xlsx of 10 million strings", ROSTER, lambda: oversized.with_strings(10**7), "texts"),
    Trial("xlsx of 10 million styles", ROSTER, lambda: oversized.with_styles(10**7), "formatting"),
    Trial(
        "xlsx row of 10 million cells",
        ROSTER,
        lambda: oversized.with_cells_in_one_row(10**7),
        "formatting",
    ),
    Trial("xlsx of a million blank rows", ROSTER, lambda: oversized.with_blank_rows(10**6), "Ada"),
    Trial("an 11 MB image", ART, lambda: b"\xff" * 11 * MEGABYTE, "limit is 10 MB"),
    Trial("an image of 400 million pixels", ART, lambda: oversized.image(20_000), "million pixels"),
    Trial("a PNG of 49 million pixels", ART, lambda: oversized.image(7000, "RGBA"), "/remove/"),
]


class Desk:
    def __init__(self, url: str) -> None:
        self.url, self.browser = url, new_visitor()
        self.browser.get(f"{url}/accounts/login/")
        self.post("/accounts/login/", {"username": "olive", "password": PASSWORD})

    def post(self, path: str, fields: dict[str, str], **more: object) -> requests.Response:
        fields = fields | {"csrfmiddlewaretoken": self.browser.cookies["csrftoken"]}
        return self.browser.post(self.url + path, fields, **more)

    def upload(self, path: str, content: bytes) -> requests.Response:
        name = "picture" if path == ART else "file"
        return self.post(path, {"player": "#1"}, files={name: ("upload", content)})


def attempts(desk: Desk, player: Player) -> Iterator[tuple[str, Callable, str]]:
    for trial in TRIALS:
        content = trial.content()
        yield trial.name, lambda t=trial, c=content: desk.upload(t.path, c), trial.expected

    phone = new_visitor()
    phone.headers["Authorization"] = f"Bearer {player.token}"
    results = f"{desk.url}{API_PATH}/results"
    yield "a 2 MB report", lambda: phone.post(results, b" " * 2 * MEGABYTE), "limit of 1 MB"
    pieces = (b" " * MEGABYTE for _piece in range(50))
    yield "50 MB with no length given", lambda: phone.post(results, pieces), "limit of 1 MB"
    fields = {str(number): "" for number in range(limits.MAX_FORM_FIELDS)}
    yield "25,001 fields", lambda: desk.post(f"{DESK}/settings/", fields), "400"

    def write() -> requests.Response:
        return phone.post(f"{desk.url}{API_PATH}/matches/1/confirm")

    allowed = sum(write().status_code != 429 for _write in range(limits.WRITES_A_MINUTE))
    yield f"one more after {allowed} writes", write, "too many tries"


def main() -> None:
    verdicts = Verdicts(f"Limits, with {MEMORY_CAP // MEGABYTE} MB for each server process")
    with scratch_installation() as installation:
        player, _other = create_event(installation, players=2, matches=0)
        installation.run("organizer", "add", "olive", "--superuser", typed=f"{PASSWORD}\n")
        usual = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, usual[1]))  # The server inherits it.
        with answering(installation) as server:
            resource.setrlimit(resource.RLIMIT_DATA, usual)
            for name, send, expected in attempts(Desk(server.url), player):
                start = time.perf_counter()
                response = send()
                seconds = time.perf_counter() - start
                said = re.sub(r"\s+", " ", html.unescape(f"{response.status_code} {response.text}"))
                verdicts.judge(
                    response.status_code < 500 and expected in said and seconds < SECONDS_ALLOWED,
                    f"{name}: status {response.status_code} in {seconds:.2f} s"
                    + ("" if expected in said else ", without those words"),
                    target=f'"{expected}" within {SECONDS_ALLOWED} s',
                )
    verdicts.exit()


if __name__ == "__main__":
    main()
