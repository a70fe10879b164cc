from importlib.util import find_spec

from django.contrib.auth import views as auth_views
from django.urls import URLPattern, URLResolver, include, path

from brawlboard.views import health

urlpatterns: list[URLPattern | URLResolver] = [
    path("healthz", health.healthz, name="healthz"),
    path(
        "accounts/login/",
        auth_views.LoginView.as_view(template_name="accounts/login.html"),
        name="login",
    ),
    path("accounts/logout/", auth_views.LogoutView.as_view(), name="logout"),
]
for prefix, module in [
    ("fighters/", "fighters.urls"),
    ("", "games.urls"),
    ("", "tournaments.urls"),
]:
    if find_spec(module):
        urlpatterns.append(path(prefix, include(module)))
