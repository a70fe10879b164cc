"""The page on which staff make and revoke their tokens."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from tournaments.api.tokens import make_token, revoke_token
from tournaments.shared.access import DeskRequest
from tournaments.shared.pages import posted, refusals_as_messages, refusals_on
from tournaments.shared.receipts import once


class TokenForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("What is it for?"),
        help_text=gettext_lazy("Such as “Chat bot”. Give each script its own."),
        max_length=80,
    )


@login_required
def tokens(request: DeskRequest) -> HttpResponse:
    form, secret = TokenForm(**posted(request)), None
    if form.is_valid():
        with refusals_on(form):
            name, key = form.cleaned_data["name"], request.POST.get("key", "")
            secret, form = make_token(user=request.user, name=name, key=key), TokenForm()
    context = {"form": form, "secret": secret, "tokens": request.user.staff_tokens.all()}
    return render(request, "tournaments/api/tokens.html", context)


@require_POST
@login_required
@once
def revoke(request: DeskRequest, key: int) -> HttpResponse:
    with refusals_as_messages(request):
        revoke_token(user=request.user, key=key)
        messages.success(request, _("The token is revoked, and no longer works."))
    return redirect("desk:tokens")
