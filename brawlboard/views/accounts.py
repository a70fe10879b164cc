from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from brawlboard import accounts
from brawlboard.forms import NewPasswordForm, SetupForm
from brawlboard.server.running import run_at_hand


@require_http_methods(["GET", "HEAD", "POST"])
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.is_setup_token(token):
        return render(request, "accounts/setup_over.html", status=404)
    form = SetupForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(
            request,
            "accounts/setup.html",
            {"form": form, "token": token, "can_restore": run_at_hand(request)},
        )

    organizer = accounts.create_first_organizer(
        token=token, username=form.cleaned_data["username"], password=form.cleaned_data["password1"]
    )
    login(request, organizer, backend="django.contrib.auth.backends.ModelBackend")
    if form.cleaned_data["demo"]:
        import_string(settings.DEMO_CREATOR)(owner=organizer)
    messages.success(request, _("Your account is ready. Welcome to the desk."))
    return redirect(settings.LOGIN_REDIRECT_URL)


@require_http_methods(["GET", "HEAD", "POST"])
def new_password(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.is_password_token(token):
        return render(request, "accounts/new_password_over.html", status=404)
    form = NewPasswordForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/new_password.html", {"form": form})

    account = accounts.reset_password_by_link(
        token=token,
        username=form.cleaned_data["account"].username,
        password=form.cleaned_data["password1"],
    )
    login(request, account, backend="django.contrib.auth.backends.ModelBackend")
    messages.success(request, _("Your password is changed, and other devices are signed out."))
    return redirect(settings.LOGIN_REDIRECT_URL)


class ChangePassword(SuccessMessageMixin, PasswordChangeView):
    template_name = "accounts/password_change.html"
    success_url = reverse_lazy(settings.LOGIN_REDIRECT_URL)
    success_message = gettext_lazy("Your password is changed, and other devices are signed out.")
