"""Errors that a person can put right. Any other exception is our bug."""

from http import HTTPStatus


class Refused(ValueError):
    """Input that is turned down, with a message that names the cause. Nothing was changed."""

    status = HTTPStatus.UNPROCESSABLE_ENTITY

    @property
    def on_screen(self) -> str:
        """The message for a page, which names a setting by its label and not by its key."""
        return str(self)


class Conflict(Refused):
    """Input that is well formed, but clashes with what has happened already."""

    status = HTTPStatus.CONFLICT


class NotAllowed(Refused):
    """Somebody else's business."""

    status = HTTPStatus.FORBIDDEN


class NotFound(Refused):
    """Input that names something which does not exist."""

    status = HTTPStatus.NOT_FOUND
