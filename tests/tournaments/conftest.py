import pytest

from tests.factories import EntryFactory, EventFactory, FighterFactory, MembershipFactory
from tests.hall import staff_of
from tests.tournaments import doings
from tests.tournaments.hall import Hall
from tournaments.display.queries.standings import standings_json
from tournaments.shared.queries.events import find_event
from tournaments.shared.queries.matches import matches_json


@pytest.fixture
def event(db):
    return EventFactory(slug="con")


@pytest.fixture
def ada(event):
    return EntryFactory(event=event, name="Ada")


@pytest.fixture
def bo(event, ada):
    kith = FighterFactory(name="Kith", recipe="(6) (8) (12) (12) (X)")
    return EntryFactory(event=event, name="Bo", fighter=kith)


@pytest.fixture
def cy(event, bo):
    return EntryFactory(event=event, name="Cy")


@pytest.fixture
def desk(client, event):
    """A browser that is signed in as the event's owner."""
    client.force_login(
        MembershipFactory(event=event).user, "django.contrib.auth.backends.ModelBackend"
    )
    return client


@pytest.fixture
def hall(db):
    return Hall()


@pytest.fixture
def desk_of(client, db):
    """Signs the client in as a member of an event's staff, and gives the desk's address."""

    def desk_of(event, role="owner"):
        backend = "django.contrib.auth.backends.ModelBackend"
        client.force_login(staff_of(event, role), backend=backend)
        return f"/desk/events/{event.slug}"

    return desk_of


class Desk:
    """Runs one event through the `event` command. Players are seeded in the order given."""

    def __init__(self, folder, slug):
        self.folder, self.slug = folder, slug

    def run(self, command, *arguments):
        return doings.command(command, self.slug, *arguments, "--json")

    def load(self, command, header, rows):
        path = self.folder / "rows.csv"
        path.write_text("\n".join([header, *rows]), encoding="utf-8")
        return self.run(command, path)

    def add(self, *names):
        self.load("import-players", "name", names)

    def results(self, *rows):
        self.load("import-results", "player,opponent,result,player_fighter,opponent_fighter", rows)

    def play_open(self):
        """Whoever is first in the alphabet wins."""
        self.results(*(",".join([*sorted(m["players"]), "WW"]) for m in self.matches("open")))

    def play_out(self):
        while self.matches("open"):
            self.play_open()

    def matches(self, status=None, **wanted):
        wanted |= {"status": status} if status else {}
        every = matches_json(self.event)["matches"]
        return [match for match in every if wanted.items() <= match.items()]

    def match_of(self, name):
        return [match for match in self.matches() if name in match["players"]][-1]

    @property
    def standings(self):
        return {row["name"]: row for row in standings_json(self.event)["standings"]}

    @property
    def ranks(self):
        return {name: row["rank"] for name, row in self.standings.items()}

    @property
    def event(self):
        return find_event(self.slug)

    def entry(self, name):
        return self.event.entries.get(name=name)


@pytest.fixture
def new_desk(db, tmp_path, monkeypatch):
    monkeypatch.setattr("tournaments.management.commands.event.prepare_database", lambda: None)

    def new_desk(format, names, *, slug="cup", pair=True, **settings):
        desk = Desk(tmp_path, slug)
        chosen = [f"--set={key}={value}" for key, value in {"wins_needed": 2, **settings}.items()]
        desk.run("create", "--format", format, "--seed", 1, *chosen)
        desk.load("import-players", "name,seed", [f"{n},{i}" for i, n in enumerate(names, 1)])
        if pair:
            desk.run("pair")
        return desk

    return new_desk
