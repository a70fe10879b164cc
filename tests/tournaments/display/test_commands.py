import pytest
from django.core.management import CommandError

from tests.tournaments.doings import command


def test_an_announcement_goes_up_once(event, client):
    assert "Announced: Lunch at <one>" in command("announce", event.slug, "Lunch at <one>")
    again = command("announce", event.slug, " Lunch  at <one>", "--json")

    assert again == {"event": event.slug, "announcement": "Lunch at <one>"}
    assert client.get(event.get_absolute_url()).text.count("Lunch at &lt;one&gt;") == 1


@pytest.mark.parametrize("text", [" ", "x" * 201])
def test_an_announcement_of_the_wrong_length_is_refused(event, text):
    with pytest.raises(CommandError, match="1 to 200 characters"):
        command("announce", event.slug, text)

    assert not event.announcements.exists()
