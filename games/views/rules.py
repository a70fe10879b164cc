"""The players' rules pages. All but the first quote the engine's own rule text."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fighters.recipes import SWING_RANGES, Kind, with_codes
from games.engine import ATTACK_TYPES, DIE_KINDS, OPTIONS, SKILLS, SPECIALS, TABLE_RULES, VARIANTS
from games.engine.variants import Variant
from games.engine.wargame.rules import WARGAME, WargameRules

WAYS_TO_PLAY: tuple[Variant | WargameRules, ...] = (*VARIANTS.values(), WARGAME)
EXAMPLE_DICE = {
    Kind.PLAIN: "(6)",
    Kind.SWING: "(X)",
    Kind.OPTION: "(4/8)",
    Kind.TWIN: "(6,6)",
    Kind.WILDCARD: "(C)",
}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "games/rules/index.html")


@require_safe
def skills(request: HttpRequest) -> HttpResponse:
    by_title = sorted(SKILLS, key=lambda skill: skill.title)
    context = {
        "kinds": [(rule, EXAMPLE_DICE[kind]) for kind, rule in DIE_KINDS.items()],
        "ranges": SWING_RANGES,
        "attacks": ATTACK_TYPES.values(),
        "skills": [(skill, with_codes("X", skill.code)) for skill in by_title],
        "specials": SPECIALS,
    }
    return render(request, "games/rules/skills.html", context)


@require_safe
def variants(request: HttpRequest) -> HttpResponse:
    context = {"variants": WAYS_TO_PLAY, "options": OPTIONS.values()}
    return render(request, "games/rules/variants.html", context)


@require_safe
def variant(request: HttpRequest, variant_id: str) -> HttpResponse:
    return render(request, "games/rules/variant.html", _variant_page(variant_id))


def _variant_page(key: str) -> dict[str, object]:
    if key in OPTIONS:
        hosts = [each for each in WAYS_TO_PLAY if key in each.options]
        return {"rule": OPTIONS[key], "related": hosts, "is_option": True}
    chosen = next((each for each in WAYS_TO_PLAY if each.id == key), None)
    if chosen is None:
        raise Http404
    page: dict[str, object] = {"rule": chosen, "related": [OPTIONS[k] for k in chosen.options]}
    if isinstance(chosen, WargameRules):
        page["sections"] = chosen.sections
    elif not chosen.head_to_head:
        page["sections"] = [TABLE_RULES]
    return page
