"""A wargame's events in plain words."""

from collections.abc import Sequence
from string import ascii_uppercase

from brawlboard.core.i18n import gettext as _
from brawlboard.core.i18n import gettext_noop
from games.engine.narration import describe
from games.engine.wargame.events import Ending, Kind, WarEvent
from games.engine.wargame.game import Wargame
from games.engine.wargame.geometry import INCH, distance

_SENTENCES: dict[Kind, str] = {
    "pick": gettext_noop("%(player)s picks %(pick)s."),
    "veto": gettext_noop("%(player)s vetoes %(pick)s."),
    "copy": gettext_noop("%(fighter)s copies %(other)s."),
    "sizes": gettext_noop("%(player)s has set their sizes."),
    "roll": gettext_noop("Everyone rolls. %(other)s is placed first, and %(fighter)s acts first."),
    "place": gettext_noop("%(fighter)s takes the field."),
    "declare": gettext_noop("%(fighter)s turns to leave, on a path of %(inches)s inches."),
    "move": gettext_noop("%(fighter)s moves %(inches)s inches."),
    "stop short": gettext_noop("%(fighter)s has lost dice, and stops after %(inches)s inches."),
    "engage": gettext_noop("%(fighter)s is engaged with %(other)s, and has the initiative."),
    "parting shot": gettext_noop("%(fighter)s takes a parting shot."),
    "hold fire": gettext_noop("%(fighter)s lets them go."),
    "pass": gettext_noop("%(fighter)s has no attack to make, and passes."),
    "stay": gettext_noop("%(fighter)s stays put."),
    "agree": gettext_noop("%(player)s is willing to end the battle."),
    "refuse": gettext_noop("%(player)s wants to fight on."),
}
_ENDINGS = {
    Ending.LAST_STANDING: gettext_noop("The battle is over: no opposing fighters are left."),
    Ending.AGREED: gettext_noop("The battle ends by agreement."),
    Ending.QUIET: gettext_noop("The battle ends after 20 full turns without a capture."),
}


def fighter_mark(game: Wargame, fighter: int) -> str:
    """What its disc says: B2 is the second fighter of the second seat."""
    place, seat = divmod(fighter, game.terms.players)
    return f"{ascii_uppercase[seat]}{place + 1}"


def fighter_labels(game: Wargame) -> list[str]:
    """A mark goes with each name, since rivals may field the same fighter."""
    return [f"{fighter_mark(game, i)} {pick.name}" for i, pick in enumerate(game.draft.fighters)]


def narrate(game: Wargame, events: Sequence[WarEvent], names: Sequence[str]) -> list[str]:
    """Sentences for some of a game's events. `names` has one name for each seat."""
    labels = dict(enumerate(fighter_labels(game)))
    lines = []
    for event in events:
        fighter, other = labels.get(event.fighter, ""), labels.get(event.other, "")
        if event.kind in _SENTENCES:
            length = distance(*event.path) / INCH if event.path else 0
            words = {"player": names[event.seat], "pick": event.name, "inches": f"{length:.1f}"}
            lines.append(_(_SENTENCES[event.kind]) % {**words, "fighter": fighter, "other": other})
        if event.clash:
            seats = range(len(event.clash.before))
            lines += describe(
                event.clash, [fighter if s == event.clash.seat else other for s in seats]
            )
        if event.kind == "end" and game.battle and game.battle.ending:
            lines.append(_(_ENDINGS[game.battle.ending]))
    return lines
