from io import BytesIO

from django.urls import reverse

from tests.factories import EventFactory, MembershipFactory
from tournaments.files.reading import PLAYERS, read_rows
from tournaments.players.services.joining import copy_roster, import_players
from tournaments.players.services.roster import anonymize_player


def test_a_club_comes_from_the_roster_and_goes_with_the_name(db):
    event, side = EventFactory.create_batch(2, first__format="swiss")
    rows = read_rows(BytesIO(b"name,Club\nAda, The  Lovelaces\nBo,\n"), PLAYERS)
    import_players(event=event, rows=rows)
    copy_roster(event=side, source=event)

    assert [each.club for each in side.entries.all()] == ["The Lovelaces", ""]
    assert anonymize_player(entry=event.entries.get(name="Ada")).club == ""


def test_the_desk_types_a_club(db, client):
    staff = MembershipFactory(event__first__format="swiss")
    client.force_login(staff.user)

    client.post(reverse("desk:players", args=[staff.event.slug]), {"name": "Ada", "club": "Shop"})

    assert staff.event.entries.get().club == "Shop"
