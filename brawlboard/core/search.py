"""What a search box finds, for players and fighters alike.

It is done in Python, since neither database can set accents aside by itself.
"""

import unicodedata
from collections.abc import Callable
from functools import lru_cache

# Letters that Unicode does not take apart, and marks that people leave out or spell out.
_PLAINER = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"&": " and ", "-": " "}
    | dict.fromkeys("'‘’.,", "")
)


def plain_words(text: str) -> list[str]:
    """Without case, accents or the punctuation of names."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAINER)
    return "".join(char for char in letters if not unicodedata.combining(char)).split()


def searching_for(typed: str) -> Callable[[str], bool]:
    """Tells whether a name has each word that was typed, or has it in part, in any order."""
    words = plain_words(typed)
    if not words:
        return lambda name: typed.strip() in name
    return lambda name: all(word in _letters(name) for word in words)


@lru_cache(maxsize=20_000)
def _letters(name: str) -> str:
    return "".join(plain_words(name))
