"""Asks the database which version of a page is current, once for all who ask together."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error as DatabaseFailure
from django.db import connection

GATHERING_SECONDS = 0.03  # Each read interrupts Django, so while it works they are made seldom.

Version = TypeVar("Version")
Question = Callable[[], Any]
Answers = dict[Question, Any]


class VersionReader:
    def __init__(self, is_working: Callable[[], bool]) -> None:
        self._is_working = is_working
        # A thread of its own, so that polls are answered even while all of Django's are busy.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="versions")
        self._turn = asyncio.Lock()
        self._questions: set[Question] = set()
        self._next_read: asyncio.Task[Answers] | None = None

    async def ask(self, question: Callable[[], Version | None]) -> Version | None:
        """Joins the next read to begin. One under way could miss a write that the asker saw."""
        self._next_read = self._next_read or asyncio.create_task(self._read_in_turn())
        self._questions.add(question)
        return (await asyncio.shield(self._next_read)).get(question)

    async def _read_in_turn(self) -> Answers:
        async with self._turn:
            if self._is_working():
                await asyncio.sleep(GATHERING_SECONDS)
            questions, self._questions, self._next_read = self._questions, set(), None
            return await asyncio.get_running_loop().run_in_executor(self._thread, _read, questions)


def _read(questions: set[Question]) -> Answers:
    try:
        return {question: question() for question in questions}
    except DatabaseFailure:
        connection.close()  # Django will connect afresh, or explain why it cannot.
        return {}
