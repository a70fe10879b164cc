"""Keeps private links out of the logs."""

import logging
import re

PRIVATE_LINK = re.compile(r"(/|%2F)(card|invite|seat|setup)(/|%2F)+[\w-]{8,}", re.IGNORECASE)
BEARER_TOKEN = re.compile(r"\bBearer\s+\S+", re.IGNORECASE)


def redact(text: str) -> str:
    return BEARER_TOKEN.sub("Bearer [hidden]", PRIVATE_LINK.sub(r"\1\2\3[hidden]", text))


class RedactingFormatter(logging.Formatter):
    """A formatter and not a filter, so that tracebacks are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))
