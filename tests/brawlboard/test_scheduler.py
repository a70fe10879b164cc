import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from brawlboard.server import scheduler
from brawlboard.server.scheduler import SHARES, Abandoned, Lane, Scheduler


def finish(coroutine):
    """In a thread, since the browser tests keep an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result(30)


def order_of_work(lanes):
    async def rush():
        done, turns = [], Scheduler()
        await asyncio.gather(*(turns.run(lane, partial(done.append, lane)) for lane in lanes))
        return done

    return finish(rush())


@pytest.fixture
def long_turns(monkeypatch):
    monkeypatch.setattr(scheduler, "TURN_SECONDS", 30)


@pytest.mark.parametrize("late", [Lane.WRITES, Lane.CACHED_PAGES, Lane.OTHERS])
def test_a_rush_of_cards_holds_up_nobody_else(long_turns, late):
    assert order_of_work([Lane.PRIVATE_PAGES] * 50 + [late]).index(late) == 1


def test_a_rush_of_results_leaves_turns_for_the_standings(long_turns):
    order = order_of_work([Lane.WRITES] * 50 + [Lane.CACHED_PAGES])

    assert order.index(Lane.CACHED_PAGES) == SHARES[Lane.WRITES]


def test_long_work_carries_on_beside_the_next_request():
    async def import_and_page():
        turns, page_drawn = Scheduler(), threading.Event()
        long_import = turns.run(Lane.WRITES, partial(page_drawn.wait, 20))
        return await asyncio.gather(long_import, turns.run(Lane.OTHERS, page_drawn.set))

    assert finish(import_and_page())[0]


def test_nothing_is_drawn_for_a_phone_that_gave_up_waiting(monkeypatch):
    monkeypatch.setattr(scheduler, "LONG_WAIT_SECONDS", -1)
    drawn = []

    def ask(name, *, has_given_up):
        answer = partial(asyncio.sleep, 0, has_given_up)
        finish(Scheduler().run(Lane.PRIVATE_PAGES, partial(drawn.append, name), answer))

    with pytest.raises(Abandoned):
        ask("gone", has_given_up=True)
    ask("patient", has_given_up=False)

    assert drawn == ["patient"]
