"""Errors that a person can put right. Any other exception is our bug."""


class Refused(ValueError):
    """Input that is turned down, with a message that names the cause. Nothing was changed."""


class Conflict(Refused):
    """Input that is well formed, but clashes with what has happened already."""


class NotAllowed(Refused):
    """Somebody else's business."""


class NotFound(Refused):
    """Input that names something which does not exist."""
