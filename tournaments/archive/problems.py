"""Says where in a file something is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused


class DamagedFile(Refused):
    def __init__(self, place: str, cause: str) -> None:
        problem = _("The file cannot be restored, so nothing was saved. In %(place)s: %(cause)s")
        super().__init__(problem % {"place": place, "cause": cause})


def row_of(table: str, number: int) -> str:
    return _('"%(table)s", row %(number)d') % {"table": table, "number": number}


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """The rules trust what is stored, so what they make of a bad value can be any of these."""
    try:
        yield
    except DamagedFile:
        raise
    except Refused as refusal:
        raise DamagedFile(place, str(refusal)) from refusal
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        cause = _("It does not fit with the rest of the event (%s).") % repr(error)[:120]
        raise DamagedFile(place, cause) from error
