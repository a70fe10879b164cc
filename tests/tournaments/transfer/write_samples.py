"""Writes this version's samples, when asked: `pytest tests/tournaments/transfer/write_samples.py`.

Never write them again for a version that has been released.
"""

from tests import lived_in
from tests.factories import OrganizerFactory
from tests.tournaments.transfer.files import SAMPLES, exported
from tournaments.formats import FORMATS
from tournaments.transfer.archive.layout import VERSION


def test_write_samples(db):
    events = {"free-for-all": lived_in.free_for_all(owner=OrganizerFactory(username="olive"))}
    for name in (name for name, rules in FORMATS.items() if rules.paired):
        events[name] = lived_in.paired(name, slug=name)
        lived_in.play_open_matches(events[name], most=2)
    for name, event in events.items():
        assert (SAMPLES / f"{VERSION}-{name}.json").write_bytes(exported(event))
