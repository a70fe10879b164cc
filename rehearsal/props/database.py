"""Throwaway databases on the PostgreSQL that DATABASE_URL names. Its own database is left alone."""

from urllib.parse import urlsplit
from uuid import uuid4

import psycopg


class PostgreSQL:
    def __init__(self, url: str) -> None:
        self.url = url
        self.made: list[str] = []

    def new_database(self) -> str:
        name = f"rehearsal_{uuid4().hex}"
        self._run(f"CREATE DATABASE {name}")
        self.made.append(name)
        return urlsplit(self.url)._replace(path=f"/{name}").geturl()

    def drop_all(self) -> None:
        for name in self.made:
            self._run(f"DROP DATABASE {name} WITH (FORCE)")

    def _run(self, statement: str) -> None:
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(statement)


def events_in(url: str) -> set[str]:
    with psycopg.connect(url) as connection:
        return {slug for [slug] in connection.execute("SELECT slug FROM tournaments_event")}
