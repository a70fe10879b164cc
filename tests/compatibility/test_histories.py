"""Honest events come out as they did in 1.0.0, and its unfinished ones can be finished."""

import gzip
import json
import os
from pathlib import Path

import pytest
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from tests.compatibility.honest import KINDS, History
from tests.sweeps import slow
from tests.tournaments.transfer.files import restored
from tournaments.checks.agreement import Action
from tournaments.models import Claim, Match
from tournaments.results.evidence import evidence_of
from tournaments.results.services.claims import confirm_report
from tournaments.shared.queries.matches import find_match, with_players

FOLDER = Path(__file__).with_name("histories")
RECORDED = [line for file in sorted(FOLDER.glob("from-*.txt")) for line in file.read_text().split()]
UNFINISHED = json.loads(gzip.decompress((FOLDER / "unfinished.json.gz").read_bytes()))
# One of each kind in `make test`. CI asks for more.
WANTED = int(os.environ.get("HISTORIES", len(KINDS)))
AT_ONCE = 100


@pytest.mark.parametrize("first", range(0, WANTED, AT_ONCE))
def test_honest_histories_give_the_same_matches_and_standings(db, first):
    differing = {}
    for seed in range(first, min(first + AT_ONCE, WANTED)):
        with transaction.atomic():
            history = History(seed).play()
            if history.digest != RECORDED[seed]:
                differing[seed] = history.outcome["matches"]
            transaction.set_rollback(True)
    assert differing == {}


def check_can_be_finished(event):
    """Returns how many matches were waiting for somebody."""
    waiting = 0
    for evidence in evidence_of(with_players(event.matches.exclude(version=0))):
        match, decision = evidence.match, evidence.decision
        if match.result:
            assert (decision.status, decision.account) == (match.status, match.read_account())
        if match.status in ("pending", "disputed"):
            able = [each for each in evidence.players if Action.CONFIRM in evidence.may(each)]
            for player in able:
                confirm_report(match=match, player=player)
            assert find_match(event, match.number).status == "confirmed"
            waiting += 1
    return waiting


def test_the_reports_disputes_and_lines_in_an_old_export_can_be_answered(db):
    assert {each["version"] for each in UNFINISHED} == {1}
    assert sum(check_can_be_finished(restored(each, slug="")) for each in UNFINISHED) > 20


@slow
def test_so_can_those_in_an_old_database(transactional_db):
    events = [restored(each, slug="") for each in UNFINISHED[:14]]
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        MigrationExecutor(connection).migrate([("tournaments", "0001_initial")])
        assert Claim._meta.db_table not in connection.introspection.table_names()
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert Match.objects.filter(ruled=True).exists()
    assert sum(map(check_can_be_finished, events)) > 10


def test_an_odd_old_match_is_decided_as_it_is_shown(db):
    """Exports by 1.0.0, with paper against phones, scores that differ, and a table's reporter who
    objects. Confirm copies what the rule gives, so that must be what the player sees."""
    for export in json.loads(gzip.decompress((FOLDER / "odd.json.gz").read_bytes())):
        matches = restored(export, slug="").matches.exclude(result="")
        for evidence in evidence_of(with_players(matches)):
            match, decision = evidence.match, evidence.decision
            assert (decision.status, decision.account) == (match.status, match.read_account())
