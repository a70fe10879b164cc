from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from brawlboard.core import throttle
from brawlboard.models import RateWindow


def test_tries_beyond_the_limit_wait_for_the_next_window(db):
    for _ in range(3):
        throttle.check("ada", limit=3)
        throttle.hit("ada", limit=3, seconds=60)

    with pytest.raises(throttle.TooManyRequests, match=r"Wait \d+ seconds"):
        throttle.hit("ada", limit=3, seconds=60)
    throttle.hit("bo", limit=3, seconds=60)

    RateWindow.objects.update(ends_at=timezone.now())
    throttle.hit("ada", limit=3, seconds=60)
    throttle.forget_old_windows()
    assert [window.hits for window in RateWindow.objects.all()] == [1]


def test_the_limit_holds_when_tries_come_at_once(transactional_db):
    def gets_through(_):
        try:
            throttle.hit("crowd", limit=10, seconds=600)
        except throttle.TooManyRequests:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(gets_through, range(24))) == 10
