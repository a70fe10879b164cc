"""Keeps private links out of the logs, and tracebacks that are no fault of ours."""

import logging
import re
from http import HTTPStatus

PRIVATE_LINK = re.compile(r"(/|%2F)(card|invite|seat|setup)(/|%2F)+[\w-]{8,}", re.IGNORECASE)
BEARER_TOKEN = re.compile(r"\bBearer\s+\S+", re.IGNORECASE)


def redact(text: str) -> str:
    return BEARER_TOKEN.sub("Bearer [hidden]", PRIVATE_LINK.sub(r"\1\2\3[hidden]", text))


class NoTracebackForBadRequests(logging.Filter):
    """Django logs one for a wrong Host header, too many fields and the like. A line is enough."""

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", None) == HTTPStatus.BAD_REQUEST:
            record.exc_info = record.exc_text = None
        return True


class RedactingFormatter(logging.Formatter):
    """A formatter and not a filter, so that tracebacks are covered too."""

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))
