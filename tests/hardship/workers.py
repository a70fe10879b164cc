"""Runs things at the same instant, each on a database connection of its own."""

import multiprocessing
import threading

from django.db import connection

from brawlboard.core.errors import Refused

PATIENCE = 120


def in_threads(*actions):
    return _at_once(threading.Thread, actions)


def in_processes(*actions):
    connection.close()  # A child must not share its parent's.
    return _at_once(multiprocessing.get_context("fork").Process, actions)


def _at_once(worker_class, actions):
    """What each gave, in order, with "refused" for a refusal. Any other error fails the test."""
    context = multiprocessing.get_context("fork")
    start, outcomes = context.Barrier(len(actions)), context.SimpleQueue()

    def run(place, action):
        try:
            connection.ensure_connection()
            start.wait(PATIENCE)
            outcomes.put((place, action(), None))
        except Refused:
            outcomes.put((place, "refused", None))
        except BaseException as error:
            outcomes.put((place, None, repr(error)))
        finally:
            connection.close()

    workers = [worker_class(target=run, args=each) for each in enumerate(actions)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join(PATIENCE)
    found = sorted(outcomes.get() for _worker in workers if not outcomes.empty())
    assert [error for _place, _value, error in found] == [None] * len(actions), found
    return [value for _place, value, _error in found]
