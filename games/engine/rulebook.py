"""The wording that each rule carries beside its code."""

from brawlboard.core.i18n import gettext


class Rule:
    """Something with a paragraph in the rules pages. `name` and `rule` are in English."""

    name: str
    rule: str
    rulings: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        """The name, in the reader's language."""
        return gettext(self.name)

    @property
    def text(self) -> str:
        """The rule, in the reader's language."""
        return gettext(self.rule)

    @property
    def house_rulings(self) -> tuple[str, ...]:
        """What we decided where the author left a case open, in the reader's language."""
        return tuple(map(gettext, self.rulings))

    def __repr__(self) -> str:
        return f"<{self.name}>"
