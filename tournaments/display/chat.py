"""The top places as text to paste into any chat, in which no name can ping, link or format."""

import re
import unicodedata

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _

from tournaments.display.queries.top_places import TopPlaces, some_of

PLACES_SHOWN = 8
MOST_LINES = 12  # With ties. It keeps a message within Discord's 2,000 characters.

# A backslash escapes these in Discord alone, and shows in the others.
LOOK_ALIKES = str.maketrans("*_~`|<>[]\\", "∗ˍ∼ˋ∣‹›⟦⟧∖")
# Where a mention, a channel, an emoji, an entity, a command or an address would start.
TRIGGER = re.compile(r"[@＠]|[#＃!$](?=[^\W\d])|[:/&](?=\S)|\.(?=[^\W\d]{2})")
ZERO_WIDTH_SPACE = "\u200b"


def chat_text(top: TopPlaces, address: str = "") -> str:
    """Each line starts with our own words. "1." would make a list, which chats number afresh."""
    places = [place for place in top.places if place.rank <= PLACES_SHOWN]
    lines = [f"{top.state}: {inert(top.name)}", top.about]
    lines += [
        f"{ordinal(place.rank)} {inert(place.name)} ({inert(place.detail)})"
        for place in places[:MOST_LINES]
    ]
    if left_out := places[MOST_LINES:]:
        lines.append(_("and %d more") % len(left_out))
    if not places and top.still_in:
        lines.append(_("Still in: %s") % some_of([*map(inert, top.still_in)], PLACES_SHOWN))
    elif not places:
        lines.append(_("Nobody has a place."))
    return "\n".join(filter(None, [*lines, address]))


def inert(text: str) -> str:
    text = TRIGGER.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", text.translate(LOOK_ALIKES))
    runs_leftward = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    return f"\u2068{text}\u2069" if runs_leftward else text  # Or it turns the figures beside it.
