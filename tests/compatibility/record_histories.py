"""Records what release 1.0.0 makes of the honest histories. docs/compatibility.md says how."""

import gzip
import io
import json
from pathlib import Path

import pytest
from django.db import transaction
from tournaments.services.archive import export_event

from tests.compatibility.honest import History

FOLDER = Path(__file__).with_name("histories")
HISTORIES, AT_ONCE = 2000, 500


@pytest.mark.parametrize("first", range(0, HISTORIES, AT_ONCE))
def test_record(db, first):
    digests, unfinished = [], []
    for seed in range(first, first + AT_ONCE):
        with transaction.atomic():
            history = History(seed).play()
            digests.append(history.digest)
            if seed < 60 and history.event.matches.filter(status__in=["pending", "disputed"]):
                export_event(event=history.event, file=(file := io.BytesIO()))
                unfinished.append(json.loads(file.getvalue()))
            transaction.set_rollback(True)
    FOLDER.mkdir(exist_ok=True)
    assert (FOLDER / f"from-{first:04}.txt").write_text("\n".join(digests) + "\n")
    if unfinished:
        (FOLDER / "unfinished.json.gz").write_bytes(gzip.compress(json.dumps(unfinished).encode()))
