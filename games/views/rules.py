"""The players' rules pages. All but the first quote the engine's own rule text."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from fighters.recipes import SWING_RANGES, Kind, with_codes
from games.engine import ATTACK_TYPES, DIE_KINDS, OPTIONS, SKILLS, SPECIALS, TABLE_RULES, VARIANTS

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
    context = {"variants": VARIANTS.values(), "options": OPTIONS.values()}
    return render(request, "games/rules/variants.html", context)


@require_safe
def variant(request: HttpRequest, variant_id: str) -> HttpResponse:
    if option := OPTIONS.get(variant_id):
        hosts = [each for each in VARIANTS.values() if option.id in each.options]
        return render(request, "games/rules/variant.html", {"rule": option, "hosts": hosts})
    if variant_id not in VARIANTS:
        raise Http404
    chosen = VARIANTS[variant_id]
    context = {
        "rule": chosen,
        "options": [OPTIONS[key] for key in chosen.options],
        "hosts": [],
        "table_rules": None if chosen.head_to_head else TABLE_RULES,
    }
    return render(request, "games/rules/variant.html", context)
