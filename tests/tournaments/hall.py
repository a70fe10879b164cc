"""A small free-for-all, with short ways to tell it things."""

from tests.factories import EntryFactory, EventFactory, MembershipFactory, UserFactory
from tournaments.checks.submission import Submission
from tournaments.files.rows import Row
from tournaments.paper.services.cards import add_card_line, import_cards
from tournaments.results.services import claims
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

    def phone(self, text, new_meeting=False):
        player, opponent, result = text.split()
        return claims.report_result(
            player=self[player],
            opponent=self[opponent],
            submission=Submission(result),
            new_meeting=new_meeting,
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
