"""Thinking in another process."""

import os
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from brawlboard.core.errors import Refused
from games.bots.registry import find_bot
from games.bots.strong import sparring
from games.bots.strong import thinker as thinking
from games.bots.worker import NICENESS
from games.engine import Match, ScriptedDice


@pytest.fixture
def thinker(monkeypatch):
    thinker = thinking.Thinker()
    monkeypatch.setattr(sparring, "thinker", thinker)
    monkeypatch.setattr(thinking, "PATIENCE_SECONDS", 120)
    yield thinker
    thinker.rest()


@pytest.fixture
def match():
    match = Match.start([("Ann", "I(20)"), ("Bo", "(6) (8)")])
    return match.apply(0, {"type": "roll"}, ScriptedDice([2, 6, 8]))


def test_the_other_process_decides_as_this_one_would(thinker):
    match = Match.start([("Ann", "t(4) (6/12)"), ("Bo", "(6) (8)")])

    decision = sparring.decide(match, 0, "strong", seed=1)

    assert decision == find_bot("strong").decide(match, 0, random.Random(1))


def test_a_hint_gives_the_move_and_its_chance(thinker):
    match = Match.start([("Ann", "I(20)"), ("Bo", "w(6) w(8)")])
    match = match.apply(0, {"type": "roll"}, ScriptedDice([10, 6, 1]))

    decision, chance = sparring.hint(match, 0)

    assert (decision["targets"], chance) == ([0], pytest.approx(0.95))


def test_secret_choices_never_leave_for_the_other_process(thinker, monkeypatch):
    match = Match.start([("Ann", "(X)"), ("Bo", "(X)")])
    match = match.apply(1, {"type": "sizes", "swing": {"X": 17}})
    sent = []
    monkeypatch.setattr(thinker, "ask", lambda *question: sent.append(question[1]))

    sparring.hint(match, 0)
    sparring.decide(match, 0, "steady")

    assert ["17" in repr(each) for each in (match, *sent)] == [True, False, False]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has priority classes instead.")
def test_the_other_process_has_a_low_priority(thinker):
    assert thinker.ask(os.getpid) != os.getpid()
    assert thinker.ask(os.nice, 0) >= NICENESS


def test_a_busy_process_keeps_no_more_requests_waiting(thinker, match, monkeypatch):
    monkeypatch.setattr(thinking, "PATIENCE_SECONDS", 0.01)
    with ThreadPoolExecutor() as requests:
        slow = [requests.submit(thinker.ask, time.sleep, 0.5) for _ in range(thinking.MOST_WAITING)]
    monkeypatch.setattr(thinking, "PATIENCE_SECONDS", 120)

    assert [request.result() for request in slow] == [None, None]
    assert sparring.hint(match, 0) == ({"type": "pass"}, None)
    while thinker.ask(os.getpid) is None:
        time.sleep(0.05)


def test_a_process_that_dies_is_replaced(thinker):
    first = thinker.ask(os.getpid)

    assert thinker.ask(os._exit, 1) is None
    assert thinker.ask(os.getpid) not in (None, first)


def test_a_refusal_comes_back_from_the_other_process(thinker):
    with pytest.raises(Refused, match="“nobody” is not a player"):
        thinker.ask(find_bot, "nobody")


def test_nothing_waits_on_the_standard_input_of_the_other_process(thinker, monkeypatch):
    """On Windows, numba's libraries would hang as they loaded, until that read was over."""
    monkeypatch.setattr(thinking, "PATIENCE_SECONDS", 30)

    assert thinker.ask(os.read, 0, 1) == b""


def test_what_a_library_prints_is_not_taken_for_an_answer(thinker, monkeypatch):
    monkeypatch.setattr(thinking, "PATIENCE_SECONDS", 30)

    assert thinker.ask(os.write, 1, b"warning\n") == 8


def test_the_other_process_is_replaced_once_when_numba_arrives(thinker, monkeypatch):
    monkeypatch.setattr(thinking, "has_numba", lambda: False)
    without = thinker.ask(os.getpid)
    monkeypatch.setattr(thinking, "has_numba", lambda: True)

    assert without != thinker.ask(os.getpid) == thinker.ask(os.getpid)
