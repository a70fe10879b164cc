"""Reads a sent form as a decision. Whether the decision is legal is for the engine to say."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from brawlboard.core.errors import Refused
from games.dicetable.answers import Fields, read_move_fields, read_number
from games.engine.reading import Json
from games.engine.wargame import Stage, Wargame
from games.forms.fields import PlayableFighterField
from games.wartable.sizes import read_squad_sizes
from games.wartable.skirmish import Skirmish
from games.wartable.spots import read_spot


def read_decision(game: Wargame, seat: int, fields: Fields, picks: Sequence[str]) -> Json:
    """The decision of an awaited seat. Raises Refused or MoreToChoose."""
    kind = fields.get("type", "")
    if kind == "pick":
        return {"type": kind, **_read_fighter(fields.get("recruit") or fields.get("fighter", ""))}
    if kind == "copy":
        copier, model = read_number(fields, "copier"), read_number(fields, "copies")
        return {"type": kind, "fighter": copier, "copies": model}
    if kind == "sizes" and game.muster:
        return {"type": kind, "squad": read_squad_sizes(game.muster, seat, fields)}
    if game.battle is None or kind in ("agree", "refuse", "pass"):
        return {"type": kind}
    if game.phase is Stage.PLACE:
        return {"type": "place", "at": read_spot(fields).as_json()}
    if "x" in fields or "spot" in fields:
        return {"type": "move", "to": read_spot(fields).as_json()}
    return read_move_fields(Skirmish(game.battle), fields, picks)


def _read_fighter(text: str) -> Json:
    try:
        fighter = PlayableFighterField().clean(text)
    except ValidationError as error:
        raise Refused(" ".join(error.messages)) from None
    if fighter is None:
        raise Refused(_("Name a fighter, or write a recipe."))
    name, recipe = fighter
    return {"fighter": name or recipe, "recipe": recipe}
