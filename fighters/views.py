from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_tables2 import RequestConfig

from brawlboard.core.errors import Conflict
from brawlboard.core.once import once
from fighters import selectors, services
from fighters.forms import FilterForm, HomemadeForm, HouseRecipeForm
from fighters.models import Fighter
from fighters.tables import FighterTable

PAGE_SIZE = 40


@require_safe
def fighter_list(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET, is_organizer=request.user.is_staff)
    form.is_valid()  # A filter that makes no sense is left out, and the others apply.
    chosen = form.cleaned_data
    fighters = selectors.search_fighters(
        chosen.get("q", ""),
        set_name=chosen.get("set", ""),
        skill_code=chosen.get("skill", ""),
        hidden=chosen.get("show") == "hidden",
    )
    if chosen.get("show") == "legal":
        fighters = fighters.filter(tournament_legal=True)
    elif chosen.get("show") == "homemade":
        fighters = fighters.filter(origin=Fighter.Origin.HOMEMADE)
    table = FighterTable(fighters)
    RequestConfig(request, paginate=False).configure(table)
    # Paginated here, since RequestConfig would let the address choose any page size.
    table.paginator = Paginator(table.rows, PAGE_SIZE)
    table.page = table.paginator.get_page(request.GET.get("page"))
    return render(request, "fighters/list.html", {"form": form, "table": table})


@require_safe
def fighter_detail(request: HttpRequest, slug: str) -> HttpResponse:
    listed = selectors.listed_fighters()
    fighter = get_object_or_404(Fighter if request.user.is_staff else listed, slug=slug)
    set_mates = listed.filter(set_name=fighter.set_name).exclude(pk=fighter.pk)
    return render(request, "fighters/detail.html", {"fighter": fighter, "set_mates": set_mates})


@login_required
@require_http_methods(["GET", "POST"])
@once
def add_fighter(request: HttpRequest) -> HttpResponse:
    organizer = _organizer(request)
    form = HomemadeForm(request.POST or None)
    if form.is_valid():
        try:
            return _saved(request, services.add_fighter(**form.cleaned_data, by=organizer))
        except Conflict as conflict:
            form.add_error("name", str(conflict))
    return render(request, "fighters/form.html", {"form": form})


@login_required
@require_http_methods(["GET", "POST"])
@once
def edit_fighter(request: HttpRequest, slug: str) -> HttpResponse:
    organizer = _organizer(request)
    fighter = get_object_or_404(Fighter, slug=slug, origin=Fighter.Origin.HOMEMADE)
    saved = {"name": fighter.name, "recipe": fighter.recipe, "biography": fighter.biography}
    form = HomemadeForm(request.POST or None, initial=saved)
    if form.is_valid():
        try:
            services.edit_fighter(fighter=fighter, **form.cleaned_data, by=organizer)
            return _saved(request, fighter)
        except Conflict as conflict:
            form.add_error("name", str(conflict))
            fighter.refresh_from_db()
    return render(request, "fighters/form.html", {"form": form, "fighter": fighter})


@login_required
@require_POST
def hide_fighter(request: HttpRequest, slug: str) -> HttpResponse:
    organizer = _organizer(request)
    fighter = get_object_or_404(Fighter, slug=slug, origin=Fighter.Origin.HOMEMADE)
    services.hide_fighter(fighter=fighter, hidden="show" not in request.POST, by=organizer)
    return redirect(fighter)


@login_required
@require_POST
@once
def delete_fighter(request: HttpRequest, slug: str) -> HttpResponse:
    _organizer(request)
    fighter = get_object_or_404(Fighter, slug=slug, origin=Fighter.Origin.HOMEMADE)
    try:
        services.delete_fighter(fighter=fighter)
    except Conflict as conflict:
        messages.error(request, str(conflict))
        return redirect(fighter)
    messages.success(request, _("%(name)s is deleted.") % {"name": fighter.name})
    return redirect("fighters:list")


@login_required
@require_http_methods(["GET", "POST"])
@once
def replace_recipe(request: HttpRequest, slug: str) -> HttpResponse:
    organizer = _organizer(request)
    fighter = get_object_or_404(Fighter, slug=slug, origin=Fighter.Origin.HOUSE)
    printed = fighter.recipe if fighter.recipe_replaced else ""
    form = HouseRecipeForm(request.POST or None, initial={"recipe": printed})
    if form.is_valid():
        services.replace_house_recipe(fighter=fighter, **form.cleaned_data, by=organizer)
        return _saved(request, fighter)
    return render(request, "fighters/form.html", {"form": form, "fighter": fighter})


def _organizer(request: HttpRequest) -> User:
    if not request.user.is_staff:
        raise PermissionDenied
    return request.user


def _saved(request: HttpRequest, fighter: Fighter) -> HttpResponse:
    messages.success(request, _("%(name)s is saved.") % {"name": fighter.name})
    return redirect(fighter)
