"""How players' names are kept, compared and referred to."""

import re
import unicodedata
from collections.abc import Callable

from brawlboard.core.errors import Refused
from brawlboard.core.i18n import gettext as _
from brawlboard.core.search import searching_for

MAX_NAME_LENGTH = 100
MAX_BADGE = 999_999_999

# Joiners stay, since some scripts and emoji need them. These only hide or reorder text.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
# Letters and symbols that are drawn as nothing: Hangul fillers, blank Braille, a null notehead.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
_BADGE_REFERENCE = re.compile(r"(?P<name>.*?) ?\(?# ?(?P<badge>[0-9]{1,9})\)?")


def tidy_text(text: str) -> str:
    """One line of composed text, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def player_key(name: str) -> str:
    return unicodedata.normalize("NFKC", tidy_text(name)).casefold().replace("’", "'")


def is_visible(text: str) -> bool:
    """Spaces, joiners and accents show nothing by themselves."""
    kinds = map(unicodedata.category, _BLANKS.sub("", text))
    return any(kind[0] not in "ZM" and kind not in ("Cc", "Cf") for kind in kinds)


def check_name(name: str) -> str:
    """The name to keep."""
    name = tidy_text(_BLANKS.sub(" ", name))
    if not is_visible(name):
        raise Refused(_("The name is missing."))
    if len(name) > MAX_NAME_LENGTH:
        details = {"start": name[:20], "most": MAX_NAME_LENGTH}
        raise Refused(_('The name "%(start)s…" is longer than %(most)d characters.') % details)
    if split_reference(name)[0] == "":
        raise Refused(_('"%s" cannot be a name, because it reads as a badge number.') % name)
    return name


def split_reference(text: str) -> tuple[str, int | None]:
    """The name and badge number in `Ada`, `#12` or `Ada #12`."""
    text = tidy_text(text)
    found = _BADGE_REFERENCE.fullmatch(text)
    return (found["name"], int(found["badge"])) if found else (text, None)


def searching_players_for(text: str) -> Callable[..., bool]:
    """Tells whether a search finds the player with this badge number and these names."""
    fits, wanted = searching_for(text), split_reference(f"#{text.removeprefix('#')}")[1]
    return lambda badge, *names: badge == wanted or any(map(fits, names))
