import pytest

from tests.factories import EntryFactory, EventFactory, FighterFactory
from tournaments.shared.queries.players import search_entries

pytestmark = pytest.mark.django_db


@pytest.fixture
def event():
    event = EventFactory()
    for name, fighter in [
        ("Zoë O’Neil", "Ember the Dragon"),
        ("Søren Groß-Lund", "Binkey and Mittens"),
        ("李雷", "Avis"),
    ]:
        EntryFactory(event=event, name=name, fighter=FighterFactory(name=fighter))
    return event


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("zoe", ["Zoë O’Neil"]),
        ("oneil, ZOË", ["Zoë O’Neil"]),
        ("Ember dragon", ["Zoë O’Neil"]),
        ("binkey & mittens", ["Søren Groß-Lund"]),
        ("soren gross lund", ["Søren Groß-Lund"]),
        ("雷", ["李雷"]),
        ("zoe lund", []),
        ("...", []),
    ],
)
def test_a_search_sets_aside_accents_punctuation_and_word_order(event, typed, found):
    assert [entry.name for entry in search_entries(event.entries.all(), typed)] == found
