"""A small free-for-all, with short ways to tell it things."""

from tests.factories import (
    EntryFactory,
    EventFactory,
    FighterFactory,
    MembershipFactory,
    UserFactory,
)
from tournaments.checks.submission import Submission
from tournaments.events.services import create_event
from tournaments.files.rows import Row
from tournaments.paper.services.card_files import import_cards
from tournaments.paper.services.card_lines import add_card_line
from tournaments.players.services.joining import Applicant, add_player
from tournaments.results.services import claims, rulings
from tournaments.rounds.services.pairing import pair_next
from tournaments.shared.queries.matches import with_players

COLUMNS = ("player", "opponent", "result", "meeting")


def rows_of(*lines):
    """Each line reads like "Ada Bo WLW", with perhaps a meeting number after it."""
    return [
        Row(n, dict(zip(COLUMNS, line.split(), strict=False))) for n, line in enumerate(lines, 2)
    ]


class Hall:
    def __init__(self, names=("Ada", "Bo", "Cy"), **settings):
        self.event = EventFactory(**settings)
        self.entries = {name: EntryFactory(event=self.event, name=name) for name in names}

    def __getitem__(self, name):
        return self.entries[name]

    def cards(self, *lines, again=True):
        import_cards(event=self.event, rows=rows_of(*lines), again=again)

    def line(self, text):
        player, opponent, result, meeting = [*text.split(), ""][:4]
        return add_card_line(
            player=self[player],
            opponent=self[opponent],
            submission=Submission(result),
            meeting=meeting,
        )

    def desk(self, text, **which):
        player, opponent, result = text.split()
        return rulings.enter_result(
            player=self[player], opponent=self[opponent], submission=Submission(result), **which
        )

    def phone(self, text, new_meeting=False, **which):
        player, opponent, result = text.split()
        return claims.report_result(
            player=self[player],
            opponent=self[opponent],
            submission=Submission(result),
            new_meeting=new_meeting,
            **which,
        )

    def match(self, number=1):
        return self.event.matches.get(number=number)

    def staff(self, role):
        return MembershipFactory(event=self.event, role=role, user=UserFactory()).user

    @property
    def matches(self):
        """As "confirmed WLW", from the side of whoever is first in the alphabet."""
        described = []
        for match in with_players(self.event.matches.all()):
            turn = match.players[0].name > match.players[1].name
            shown = match.result and match.status != "disputed"
            result = match.outcome.seen_from(turn) if shown else ""
            described.append(f"{match.status} {result}".strip())
        return sorted(described)


class PairedHall(Hall):
    """Its first round is paired, in the order of the names."""

    def __init__(self, format, names=("Ada", "Bo"), slug="cup", **settings):
        settings = {"wins_needed": 2} | settings
        self.event = create_event(slug=slug, format=format, seed=1, settings=settings)
        fighter = FighterFactory(name="Avis").name
        self.entries = {
            name: add_player(
                event=self.event, applicant=Applicant(name=name, fighter=fighter, seed=seed)
            )
            for seed, name in enumerate(names, 1)
        }
        pair_next(event=self.event)

    def with_the_final_open(self):
        """For two in a double elimination. Ada has come through the winners bracket."""
        self.desk("Ada Bo WW")
        return self.event.matches.get(status="open")
