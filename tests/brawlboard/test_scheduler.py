import asyncio
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import pytest

from brawlboard.server import scheduler
from brawlboard.server.scheduler import Abandoned, Lane, LaneLock, Scheduler


def finish(coroutine):
    """In a thread, since the browser tests keep an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result(30)


@pytest.fixture
def order_of_work(monkeypatch):
    """Takes each request's lane and its milliseconds of work, on a clock that only work moves."""
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(scheduler, "time", clock)
    monkeypatch.setattr(scheduler, "TURN_SECONDS", 30)
    done = []

    def work(lane, milliseconds):
        clock.now += milliseconds / 1000
        done.append(lane)

    async def rush(requests):
        turns = Scheduler()
        await asyncio.gather(*(turns.run(each[0], partial(work, *each)) for each in requests))
        return done

    return lambda requests: finish(rush(requests))


@pytest.mark.parametrize("late", [Lane.WRITES, Lane.CACHED_PAGES, Lane.OTHERS])
def test_a_rush_of_cards_holds_up_nobody_else(order_of_work, late):
    assert order_of_work([(Lane.PRIVATE_PAGES, 30)] * 50 + [(late, 30)]).index(late) == 1


def test_full_lanes_share_the_time(order_of_work):
    order = order_of_work([(Lane.WRITES, 20)] * 100 + [(Lane.CACHED_PAGES, 20)] * 100)

    turns = Counter(order[:100])
    assert turns[Lane.WRITES] == pytest.approx(86, abs=1)
    assert turns[Lane.CACHED_PAGES] == pytest.approx(14, abs=1)


def test_quick_requests_get_more_turns_than_slow_ones(order_of_work):
    order = order_of_work([(Lane.CACHED_PAGES, 50)] * 20 + [(Lane.OTHERS, 1)] * 20)

    assert order[1:21] == [Lane.OTHERS] * 20


def test_a_server_is_busy_for_a_while_after_much_work(monkeypatch):
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(scheduler, "time", clock)
    turns = Scheduler()
    assert not turns.is_busy

    finish(turns.run(Lane.WRITES, partial(setattr, clock, "now", 0.5)))
    assert turns.is_busy
    clock.now += 1
    assert not turns.is_busy


def test_long_work_carries_on_beside_the_next_request():
    async def import_and_page():
        turns, page_drawn = Scheduler(), threading.Event()
        long_import = turns.run(Lane.WRITES, partial(page_drawn.wait, 20))
        return await asyncio.gather(long_import, turns.run(Lane.OTHERS, page_drawn.set))

    assert finish(import_and_page())[0]


def test_a_request_that_is_cancelled_while_it_waits_does_not_keep_the_floor():
    async def cancel_one():
        floor = LaneLock()
        async with floor.turn(Lane.WRITES):
            waiter = asyncio.create_task(floor.turn(Lane.OTHERS).__aenter__())
            await asyncio.sleep(0)
            waiter.cancel()
        await asyncio.wait([waiter])
        return floor.is_taken

    assert not finish(cancel_one())


def test_nothing_is_drawn_for_a_phone_that_gave_up_waiting(monkeypatch):
    monkeypatch.setattr(scheduler, "LONG_WAIT_SECONDS", -1)
    drawn = []

    def ask(name, *, has_given_up):
        async def answer(waited):
            return has_given_up

        finish(Scheduler().run(Lane.PRIVATE_PAGES, partial(drawn.append, name), answer))

    with pytest.raises(Abandoned):
        ask("gone", has_given_up=True)
    ask("patient", has_given_up=False)

    assert drawn == ["patient"]
