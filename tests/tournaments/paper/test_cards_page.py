from tests.hall import event_of
from tournaments.files.rows import Row
from tournaments.paper.services.card_files import import_cards


def test_the_cards_that_are_in_are_listed_a_page_at_a_time(client, desk_of):
    event = event_of(53)
    lines = ({"player": f"#{badge}", "opponent": "#53", "result": "WW"} for badge in range(1, 53))
    import_cards(event=event, rows=[Row(2, line) for line in lines])
    address = f"{desk_of(event)}/cards/"

    first, second = (client.get(address, {"page": page}).text for page in (1, 2))

    assert "52 cards are in" in first
    assert (first.count("1 line"), second.count("1 line")) == (50, 2)
    assert 'href="?page=2"' in first
